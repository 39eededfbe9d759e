package io.waybill.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class TransactionIT {
  @Test
  void anyThrowRollsBackATransactionalWorkersRowsAndSends() throws SQLException {
    Server server = TestServers.getShared();
    XaDatabaseFixture.deploy(server);
    var history = new HistoryClient(server);

    JobId id =
        new RemoteEjbClient(server)
            .getWaybill()
            .send(Job.of("booking", "book-then-throw-once", "rent"));

    history.awaitCount("booking", JobState.SUCCEEDED, 2);
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts()).hasSize(2);
    assertThat(XaDatabaseFixture.readEntries(server))
        .containsExactlyInAnyOrder("rent in attempt 2", "receipt of attempt 2");
  }
}
