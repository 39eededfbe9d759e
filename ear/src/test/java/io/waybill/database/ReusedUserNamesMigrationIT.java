package io.waybill.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.server.persistence.ReusedUserNamesMigration;
import io.waybill.testbed.Postgres;
import io.waybill.wire.message.JobIdGenerator;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/** Users that were deleted, or deleted and recreated, under schema version 9. */
class ReusedUserNamesMigrationIT {
  @Test
  void migratesH2() throws SQLException {
    assertMigration("jdbc:h2:mem:" + UUID.randomUUID(), "sa", "");
  }

  @Test
  void migratesPostgres() throws SQLException {
    try (Postgres postgres = Postgres.start()) {
      assertMigration(postgres.getUrl(), Postgres.USER, postgres.getPassword());
    }
  }

  private static void assertMigration(String url, String user, String password)
      throws SQLException {
    try (Connection connection = DriverManager.getConnection(url, user, password);
        Statement sql = connection.createStatement()) {
      var flyway = Flyway.configure().dataSource(url, user, password);
      flyway.target("9").load().migrate();
      sql.execute("insert into user_account values ('ann', '{}'), ('bob', '{}')");
      insertAuditEntry(sql, 10, "save-user", "ann", "");
      insertAuditEntry(sql, 30, "delete-user", "ann", "");
      insertAuditEntry(sql, 40, "save-user", "ann", "");
      insertAuditEntry(sql, 60, "save-user", "ann", "");
      insertAuditEntry(sql, 60, "delete-user", "bob", "refused");
      insertAuditEntry(sql, 60, "delete-user", "cy", "");
      insertJobs(sql, 1, "ann", 20, 31, 50);
      insertJobs(sql, 2, "bob", 20);

      flyway.target("13.1").javaMigrations(new ReusedUserNamesMigration()).load().migrate();

      long laneId = JobIdGenerator.hash("orders\necho\nann#0\nwaiting").getMostSignificantBits();
      assertThat(selectStrings(sql, "name from deleted_user"))
          .containsExactlyInAnyOrder("ann", "cy");
      assertThat(selectStrings(sql, "concat(submitter, ' ', lane, ' ', submitted_at) from job"))
          .containsExactlyInAnyOrder(
              "ann#0 " + laneId + " 20", "ann#0 " + laneId + " 31", "ann 1 50", "bob 2 20");
      assertThat(selectStrings(sql, "concat(submitter, ' ', lane, ' ', jobs) from lane_count"))
          .containsExactlyInAnyOrder("ann#0 " + laneId + " 2", "ann 1 1", "bob 2 1");
    }
  }

  private static void insertAuditEntry(
      Statement sql, long moment, String action, String subject, String refusal)
      throws SQLException {
    sql.execute(
        "insert into audit_entry values ('%s', %d, 'admin', '%s', '%s', '', '%s')"
            .formatted(UUID.randomUUID(), moment, action, subject, refusal));
  }

  private static void insertJobs(Statement sql, long laneId, String submitter, long... sendTimes)
      throws SQLException {
    sql.execute(
        "insert into lane_count values (%d, 'orders', 'echo', '%s', 'waiting', %d, 99, 0)"
            .formatted(laneId, submitter, sendTimes.length));
    for (long sendTime : sendTimes) {
      sql.execute(
          """
          insert into job (id, lane, submitted_at, changed_at, body_size, result_size, run,
            body_kind, result_kind, queue, action, submitter, state)
          values ('%s', %d, %d, 0, 0, 0, 0, 0, 0, 'orders', 'echo', '%s', 'waiting')
          """
              .formatted(UUID.randomUUID(), laneId, sendTime, submitter));
    }
  }

  private static List<String> selectStrings(Statement sql, String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (ResultSet rows = sql.executeQuery("select " + query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
