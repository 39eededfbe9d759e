package io.waybill.crash;

import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.WaybillException;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Cluster;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Open database connections stop answering while new ones work, as in a failover. */
class DatabaseStallIT {
  // Below the driver's socket timeout, so that only the stall monitor can pass the test.
  private static final Duration RECOVERY_TIMEOUT = Duration.ofSeconds(100);

  private static final String BLOCKED_WRITERS =
      "select count(*) from pg_locks where not granted and locktype <> 'advisory'";
  private static final Map<String, String> NEW_SETTINGS = Map.of("concurrency", "3");

  @Test
  void nodeWithoutADatabasePasswordRecoversItsHistoryAndItsLocks() throws Exception {
    Server node = TestServers.createDedicated();
    try (var cluster = new Cluster(TestServers.createDedicated(), List.of(node));
        var proxy =
            new StallingProxy(URI.create(cluster.getPostgres().getUrl().substring(5)).getPort());
        Connection blocker = cluster.getPostgres().connect()) {
      trustLoopbackLogins(blocker);
      node.with("WAYBILL_DB_URL", "jdbc:postgresql://127.0.0.1:" + proxy.getPort() + "/postgres")
          .with("WAYBILL_DB_PASSWORD", "");
      cluster.start();
      var remote = new RemoteEjbClient(node);
      remote.getQueues().put("failover", Map.of());
      Job job = Job.of("failover", "echo", "x");
      new HistoryClient(node).awaitState(remote.getWaybill().send(job), JobState.SUCCEEDED);

      // Stalls the ledger writer and a settings change while their backends hold locks.
      blocker.setAutoCommit(false);
      queryText(blocker, "select 1 from lane_count, queue_plan for update");
      JobId stalledJob = remote.getWaybill().send(job);
      var stalledChange = supplyAsync(() -> remote.getQueues().put("failover", NEW_SETTINGS));
      await().atMost(RECOVERY_TIMEOUT).until(() -> queryText(blocker, BLOCKED_WRITERS).equals("2"));
      proxy.stallOpenConnections();
      blocker.rollback();

      // Its release needs the lead lock and the lock on holds.
      remote.getWaybill().send(job.after(stalledJob));
      await()
          .atMost(RECOVERY_TIMEOUT)
          .ignoreExceptionsInstanceOf(WaybillException.class)
          .untilAsserted(() ->
              assertThat(remote.getQueues().get("failover").counts())
                  .containsEntry(JobState.SUCCEEDED, 3L));
      assertThat(stalledChange)
          .failsWithin(RECOVERY_TIMEOUT)
          .withThrowableThat()
          .withMessageContaining("The database cannot serve");
      assertThat(remote.getQueues().put("failover", NEW_SETTINGS).settings().asText())
          .containsAllEntriesOf(NEW_SETTINGS);
    }
  }

  private static void trustLoopbackLogins(Connection connection) throws SQLException, IOException {
    Files.writeString(
        Path.of(queryText(connection, "show hba_file")), "host all all 127.0.0.1/32 trust\n");
    queryText(connection, "select pg_reload_conf()");
  }

  private static String queryText(Connection connection, String sql) throws SQLException {
    try (var statement = connection.createStatement();
        var row = statement.executeQuery(sql)) {
      row.next();
      return row.getString(1);
    }
  }
}
