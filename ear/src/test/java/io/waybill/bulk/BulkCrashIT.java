package io.waybill.bulk;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.BulkOperation;
import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperation.State;
import io.waybill.BulkRequest;
import io.waybill.Job;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BulkCrashIT {
  private static final int JOB_COUNT = 2000;

  @Test
  void killDuringABulkRetryLosesAndDuplicatesNothing() {
    try (Postgres postgres = Postgres.start();
        Server server = TestServers.createDedicated().with(postgres)) {
      var remote = new RemoteEjbClient(server.start());
      var fixture = new BulkOperationFixture(server);
      var history = new HistoryClient(server);
      // Paused, so that the kill repeats no attempt, and a second attempt can only be a duplicate.
      remote.getQueues().put("again", Map.of("concurrency", "1000"));
      remote.getWaybill().sendAll(nCopies(JOB_COUNT, Job.of("again", "echo", "x")));
      history.awaitCount("again", JobState.SUCCEEDED, JOB_COUNT);
      remote.getQueues().pause("again");
      var succeeded = BulkOperationFixture.createQueueQuery("again").in(Set.of(JobState.SUCCEEDED));
      UUID id = remote.getBulkOperations().preview(BulkRequest.of(Kind.RETRY, succeeded)).id();
      remote.getBulkOperations().confirm(id, 0, 400);
      fixture.awaitOperation(id, operation -> operation.done() > 100);

      server.kill();
      server.start();
      remote.getBulkOperations().release(id, 0);
      remote.getQueues().resume("again");

      BulkOperation done = fixture.awaitOperation(id, State.DONE);
      assertThat(done.done()).isEqualTo(JOB_COUNT);
      assertThat(done.succeeded()).isEqualTo(JOB_COUNT);
      fixture.assertRetriedOnce("again", JOB_COUNT);
    }
  }
}
