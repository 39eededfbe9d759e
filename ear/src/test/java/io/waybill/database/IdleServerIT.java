package io.waybill.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** An idle server stops polling the database, and still acts when work becomes due. */
class IdleServerIT {
  // Longer than the 10 s after which a server is idle, and far below the 60 s fallback poll.
  private static final Duration DUE_DELAY = Duration.ofSeconds(15);
  private static final Duration QUIET_PERIOD = Duration.ofSeconds(6);

  @Test
  void idleServerRunsNoStatementAndMissesNoDueTime() throws SQLException {
    try (Postgres postgres = Postgres.start("log_statement=all", "logging_collector=on");
        Server server = TestServers.createDedicated().with(postgres).start();
        Connection connection = postgres.connect()) {
      var remote = new RemoteEjbClient(server);
      remote.getQueues().put("unattended", Map.of());
      remote.getQueues().put("collecting", Map.of("batchAge", DUE_DELAY.toSeconds() + "s"));

      // One due time at a time: the change that it causes would also wake the other task.
      JobId expiring =
          remote.getWaybill().send(Job.of("unattended", "absent", "x").withTimeToLive(DUE_DELAY));
      await("expiry")
          .atMost(DUE_DELAY.multipliedBy(2))
          .until(
              () -> remote.getWaybill().find(expiring).orElseThrow().state() == JobState.EXPIRED);

      remote.getWaybill().send(Job.of("collecting", "absent", "x"));
      await().until(() -> remote.getBatches().collected("collecting") == 1);
      await("batch release")
          .atMost(DUE_DELAY.multipliedBy(2))
          .until(() -> remote.getBatches().collected("collecting") == 0);

      try (var statement = connection.createStatement()) {
        statement.execute("set log_statement = none");
      }
      var previousCount = new AtomicLong(countLoggedStatements(connection));
      assertThat(previousCount).hasPositiveValue();
      await("a period without statements")
          .atMost(Duration.ofSeconds(60))
          .during(QUIET_PERIOD)
          .until(() -> {
            long count = countLoggedStatements(connection);
            return previousCount.getAndSet(count) == count;
          });
    }
  }

  private static long countLoggedStatements(Connection connection) throws SQLException {
    String sql =
        "select count(*) from regexp_matches(pg_read_file(pg_current_logfile()),"
            + " 'LOG:  (statement|execute)', 'g')";
    try (var statement = connection.createStatement();
        var row = statement.executeQuery(sql)) {
      row.next();
      return row.getLong(1);
    }
  }
}
