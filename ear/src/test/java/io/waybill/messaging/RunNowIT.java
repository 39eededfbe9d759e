package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.BulkOperation;
import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperations;
import io.waybill.BulkRequest;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RunNowIT extends AbstractMessagingTest {
  private final RestClient rest = new RestClient(server);

  @Test
  void retryingJobSkipsItsBackoffAndIsAudited() {
    JobId id = waybill.send(Job.of(createWorkerQueue("retryDelay=1h"), "stumble", "x"));
    history.awaitState(id, JobState.RETRYING);
    jobs.runNow(id);
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts())
        .extracting(JobRecord.AttemptRecord::number)
        .containsExactly(1, 2);
    await()
        .atMost(TIMEOUT)
        .untilAsserted(
            () -> assertThat(rest.get("/audit?subject=" + id).getText()).contains("run-job-now"));
  }

  @Test
  void jobWithoutADueTimeGetsAConflictWithItsState() {
    JobId id = waybill.send(Job.of(createPullQueue(), "", "x"));
    RestResponse response = rest.post("/jobs/" + id + "/run-now");
    assertThat(response.getStatus()).isEqualTo(409);
    assertThat(response.getJson().getString("detail"))
        .contains("is waiting; only a scheduled or retrying job");
  }

  @Test
  void heldJobLosesItsDelayAndStillWaitsForItsDependency() {
    String dependencyQueue = createPullQueue();
    JobId dependency = waybill.send(Job.of(dependencyQueue, "", "x"));
    JobId id = waybill.send(createDelayedJob(createWorkerQueue()).after(dependency));
    JobRecord job = jobs.runNow(id);
    assertThat(job.state()).isEqualTo(JobState.WAITING);
    assertThat(job.log()).extracting(JobRecord.LogLine::text).containsExactly("Run now by admin");
    assertThat(jobs.why(id)).contains(dependency.toString());
    waybill.complete(waybill.receive(dependencyQueue, TIMEOUT).orElseThrow().lease(), null);
    assertThat(awaitOutcome(id).as(String.class)).isEqualTo("delayed");
  }

  @Test
  void delayedBatchItemIsCollectedAtOnce() {
    String queue = createQueue(generateName("collected"), "batchOnRequest=true");
    JobId id = waybill.send(createDelayedJob(queue));
    assertThat(remote.getBatches().release(queue)).isEmpty();
    jobs.runNow(id);
    assertThat(remote.getBatches().release(queue)).hasSize(1);
  }

  @Test
  void bulkOperationRunsEveryScheduledJob() {
    String queue = createWorkerQueue();
    waybill.sendAll(Collections.nCopies(20, createDelayedJob(queue)));
    BulkOperations operations = remote.getBulkOperations();
    JobQuery query = JobQuery.ALL.where(JobQuery.Field.QUEUE, queue);
    UUID id = operations.preview(BulkRequest.of(Kind.parse("Run now"), query)).id();
    operations.confirm(id, 0, 0);
    history.awaitCount(queue, JobState.SUCCEEDED, 20);
    await().atMost(TIMEOUT).until(() -> operations.get(id).state() == BulkOperation.State.DONE);
    assertThat(operations.get(id).done()).isEqualTo(20);
  }

  private static Job createDelayedJob(String queue) {
    return Job.of(queue, "", "delayed").withDelay(Duration.ofHours(1));
  }
}
