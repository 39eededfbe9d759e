package io.waybill.bulk;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.BulkOperation;
import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperation.State;
import io.waybill.BulkRequest;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/** Creates backlogs of failed jobs, and waits for bulk operations on them. */
final class BulkOperationFixture {
  private final RemoteEjbClient remote;
  private final HistoryClient history;

  BulkOperationFixture(Server server) {
    remote = new RemoteEjbClient(server);
    history = new HistoryClient(server);
  }

  static JobQuery createQueueQuery(String queue) {
    return JobQuery.ALL.where(JobQuery.Field.QUEUE, queue);
  }

  List<JobId> createFailedJobs(String queue, int jobCount) {
    long before = remote.getQueues().put(queue, Map.of()).counts().get(JobState.FAILED);
    List<JobId> ids =
        remote.getWaybill().sendAll(nCopies(jobCount, Job.of(queue, "work", "order")));
    history.awaitCount(queue, JobState.FAILED, before + jobCount);
    return ids;
  }

  void fixQueue(String queue) {
    history.awaitState(
        remote.getWaybill().send(Job.of("repair", "repair", queue)), JobState.SUCCEEDED);
  }

  UUID previewRetry(String queue) {
    return remote
        .getBulkOperations()
        .preview(BulkRequest.of(Kind.RETRY, createQueueQuery(queue)))
        .id();
  }

  BulkOperation runOperation(BulkRequest request) {
    UUID id = remote.getBulkOperations().preview(request).id();
    remote.getBulkOperations().confirm(id, 0, 0);
    return awaitOperation(id, State.DONE);
  }

  BulkOperation awaitOperation(UUID id, State state) {
    return awaitOperation(id, operation -> operation.state() == state);
  }

  BulkOperation awaitOperation(UUID id, Predicate<BulkOperation> condition) {
    return Awaitility.await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> remote.getBulkOperations().get(id), condition);
  }

  void assertRetriedOnce(String queue, int jobCount) {
    assertThat(history.getAllJobs(queue).stream().filter(job -> job.run() > 0))
        .hasSize(jobCount)
        .allSatisfy(job -> {
          assertThat(job.run()).isEqualTo(1);
          assertThat(job.attempts()).hasSize(2);
        });
  }
}
