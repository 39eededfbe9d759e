package io.waybill.retention;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;

class RetentionIT {
  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final HistoryClient history = new HistoryClient(TestServers.getShared());

  @Test
  void onlyFinishedAndHandledJobsAreDeletedAndTheCountsFollow() {
    String queue = RestFixture.createPullQueue();
    JobId unhandled = JobId.parse(RestFixture.createFailedJob(queue, "", "Kept"));
    JobId dismissed = JobId.parse(RestFixture.createFailedJob(queue, "", "Dealt with"));
    remote.getJobs().dismiss(dismissed);
    remote.getQueues().put(queue, Map.of("pull", "false"));
    Job job = Job.of(queue, "echo", "x").withCorrelationId(queue);
    remote.getWaybill().sendAll(nCopies(2500, job));
    JobId waiting = remote.getWaybill().send(Job.of(queue, "unknown", "x"));
    JobId delayed = remote.getWaybill().send(job.withDelay(Duration.ofHours(1)));
    JobId cancelled = remote.getWaybill().send(job.withDelay(Duration.ofHours(1)));
    remote.getJobs().cancel(cancelled);
    history.awaitCount(queue, JobState.SUCCEEDED, 2500);

    remote
        .getQueues()
        .put(queue, Map.of("keepSucceeded", "1s", "keepDismissed", "1s", "keepBodies", "1s"));

    history.awaitCount(queue, JobState.SUCCEEDED, 0);
    history.awaitCount(queue, JobState.FAILED, 1);
    assertThat(history.getAllJobs(queue))
        .extracting(record -> record.id())
        .containsExactlyInAnyOrder(unhandled, waiting, delayed, cancelled);
    assertThat(
            remote
                .getJobs()
                .search(JobQuery.ALL.where(JobQuery.Field.CORRELATION_ID, queue))
                .items())
        .hasSize(2);
    for (JobId id : List.of(unhandled, waiting, delayed)) {
      assertThat(remote.getJobs().body(id).size()).isPositive();
    }
    assertThat(RestFixture.REST.get("/failures").getText()).contains('"' + queue + '"');

    remote.getQueues().put(queue, Map.of("keepFailed", "1s", "keepCancelled", "1s"));

    history.awaitCount(queue, JobState.FAILED, 0);
    history.awaitCount(queue, JobState.CANCELLED, 0);
    assertThat(RestFixture.REST.get("/failures").getText()).doesNotContain('"' + queue + '"');
    remote.getQueues().delete(queue);
  }

  @Test
  void bodiesAreDeletedBeforeTheirRowsAndAKeyHoldsUntilItsRowIsDeleted() {
    String queue = RestFixture.createQueue("{\"keepBodies\": \"1s\"}");
    Job keyed = Job.of(queue, "echo", "first").withIdempotencyKey("once");
    JobId small = remote.getWaybill().send(Job.of(queue, "echo", "x"));
    JobId large = remote.getWaybill().send(Job.of(queue, "echo", new byte[300_000]));
    JobId once = remote.getWaybill().send(keyed);

    List.of(small, large, once).forEach(this::awaitBodyDeletion);
    assertThat(history.awaitState(large, JobState.SUCCEEDED).body().size()).isEqualTo(300_000);
    assertThatThrownBy(() -> remote.getJobs().result(large)).hasMessageContaining("was removed");
    assertThatThrownBy(() -> remote.getJobs().retry(small)).hasMessageContaining("was removed");
    Job again = Job.of(queue, "echo", "second").withIdempotencyKey("once");
    assertThat(requestResult(again)).isEqualTo("first");

    remote.getQueues().put(queue, Map.of("keepSucceeded", "1s"));
    history.awaitCount(queue, JobState.SUCCEEDED, 0);
    assertThat(requestResult(again)).isEqualTo("second");
  }

  @Test
  void subscriptionKeepsASharedBodyAfterAnothersJobIsDeleted() {
    String topic = RestFixture.generateName();
    remote.getQueues().put("brief@" + topic, Map.of());
    remote.getQueues().put("slow@" + topic, Map.of("pull", "true"));
    remote.getWaybill().publish(Job.of(topic, "echo", new byte[5000]));
    history.awaitCount("brief@" + topic, JobState.SUCCEEDED, 1);

    remote.getQueues().put("brief@" + topic, Map.of("keepSucceeded", "1s"));

    history.awaitCount("brief@" + topic, JobState.SUCCEEDED, 0);
    assertThat(remote.getJobs().body(history.getAllJobs("slow@" + topic).get(0).id()).size())
        .isEqualTo(5000);
  }

  @Test
  void bodyOfAJobThatFinishesLongAfterNewerJobsIsDeletedToo() {
    String queue = RestFixture.createQueue("{\"keepBodies\": \"1s\"}");
    String otherQueue = RestFixture.createPullQueue();
    JobId early = remote.getWaybill().send(Job.of(otherQueue, "echo", "x"));
    awaitBodyDeletion(remote.getWaybill().send(Job.of(queue, "echo", "x")));

    remote.getJobs().move(early, queue);

    awaitBodyDeletion(early);
  }

  @Test
  void deletedQueueKeepsItsRetentionSettings() {
    String queue = RestFixture.createPullQueue();
    JobId failed = JobId.parse(RestFixture.createFailedJob(queue, "", "Never dismissed"));
    remote.getQueues().put(queue, Map.of("keepDismissed", "1s"));
    JobId cancelled = remote.getWaybill().send(Job.of(queue, "work", "x"));
    remote.getQueues().delete(queue);

    awaitWithTimeout().until(() -> remote.getWaybill().find(failed).isEmpty());
    history.awaitState(cancelled, JobState.CANCELLED);
  }

  @Test
  void periodIsADurationOrForever() {
    String queue =
        RestFixture.createQueue("{\"keepSucceeded\": \" Forever \", \"keepExpired\": \"2 days\"}");

    assertThat(remote.getQueues().get(queue).settings().asText())
        .containsEntry("keepSucceeded", "forever")
        .containsEntry("keepExpired", "2d")
        .containsEntry("keepFailed", "forever");
    assertThat(RestFixture.REST.put("/queues/" + queue, "{\"keepFailed\": 0}").getText())
        .contains("keepFailed", "Write forever for no end");
  }

  private String requestResult(Job job) {
    return remote.getWaybill().request(job, Duration.ofSeconds(20)).as(String.class);
  }

  private void awaitBodyDeletion(JobId id) {
    awaitWithTimeout()
        .until(
            () -> RestFixture.REST.get("/jobs/" + id + "/body").getText().contains("was removed"));
  }

  private static ConditionFactory awaitWithTimeout() {
    return await().atMost(Duration.ofSeconds(60));
  }
}
