package io.waybill.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.testbed.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/** Queues that were stored when concurrency did not apply to pull queues. */
class PullConcurrencyMigrationIT {
  @Test
  void onlyPullQueuesWithTheFormerDefaultBecomeUnlimited() throws SQLException {
    assertMigration("jdbc:h2:mem:" + UUID.randomUUID(), "sa", "");
    try (Postgres postgres = Postgres.start()) {
      assertMigration(postgres.getUrl(), Postgres.USER, postgres.getPassword());
    }
  }

  private static void assertMigration(String url, String user, String password)
      throws SQLException {
    try (Connection connection = DriverManager.getConnection(url, user, password);
        Statement sql = connection.createStatement()) {
      var flyway = Flyway.configure().dataSource(url, user, password);
      flyway.target("15").load().migrate();
      sql.execute(
          "insert into queue_plan (name, settings) values ('a', '%s'), ('b', '%s'), ('c', '%s')"
              .formatted(
                  formatSettings(8, true), formatSettings(80, true), formatSettings(8, false)));

      flyway.target("16").load().migrate();

      Map<String, String> settingsByQueue = new HashMap<>();
      try (ResultSet rows = sql.executeQuery("select name, settings from queue_plan")) {
        while (rows.next()) {
          settingsByQueue.put(rows.getString(1), rows.getString(2));
        }
      }
      assertThat(settingsByQueue)
          .containsEntry("a", formatSettings(0, true))
          .containsEntry("b", formatSettings(80, true))
          .containsEntry("c", formatSettings(8, false));
    }
  }

  private static String formatSettings(int concurrency, boolean pull) {
    return "{\"concurrency\":\"%d\",\"maxAttempts\":\"8\",\"pull\":\"%b\"}"
        .formatted(concurrency, pull);
  }
}
