package io.waybill.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.JobState;
import io.waybill.Schedules;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScheduleCrashIT {
  @Test
  void crashRepeatsNoRunAndLosesNoneThatWasDecided() throws SQLException {
    try (Postgres postgres = Postgres.start();
        Server server = TestServers.createDedicated().with(postgres)) {
      var remote = new RemoteEjbClient(server.start());
      var history = new HistoryClient(server);
      Schedules schedules = remote.getSchedules();
      for (String name : List.of("once", "skip", "sent", "unsent")) {
        remote.getQueues().put(name, Map.of());
        schedules.put(
            name,
            Map.of(
                "cron",
                name.equals("unsent") ? "@yearly" : "* * * * * *",
                "queue",
                name,
                "action",
                "echo",
                "overlap",
                "allow",
                "grace",
                "1s",
                "missed",
                name.equals("skip") ? "skip" : "once"));
      }
      await().until(() -> getScheduledTimes(history, "sent").size() >= 2);
      history.awaitState(schedules.pause("sent").lastJob(), JobState.SUCCEEDED);
      List<Instant> sent = getScheduledTimes(history, "sent");

      server.kill();
      Instant killed = Instant.now();
      // The states that a crash leaves just after a send, and just before one.
      markUnsent(postgres, "sent", sent.get(0));
      markUnsent(postgres, "unsent", sent.get(0));
      server.start();
      Instant ready = Instant.now();

      await().until(() -> getScheduledTimes(history, "skip").stream().anyMatch(ready::isBefore));
      assertThat(schedules.get("sent").paused()).isTrue();
      assertThat(getScheduledTimes(history, "sent")).isEqualTo(sent);
      assertThat(getScheduledTimes(history, "unsent")).containsExactly(sent.get(0));
      Instant stillDown = killed.plusSeconds(2);
      assertThat(getScheduledTimes(history, "once")).doesNotHaveDuplicates();
      assertThat(getScheduledTimes(history, "once"))
          .filteredOn(run -> run.isAfter(killed) && run.isBefore(stillDown))
          .hasSizeLessThan(2);
      assertThat(getScheduledTimes(history, "skip"))
          .doesNotHaveDuplicates()
          .noneMatch(run -> run.isAfter(killed) && run.isBefore(stillDown));
    }
  }

  private static void markUnsent(Postgres postgres, String name, Instant run) throws SQLException {
    try (var connection = postgres.connect();
        var update =
            connection.prepareStatement("update schedule set unsent_run = ? where name = ?")) {
      update.setLong(1, run.getEpochSecond());
      update.setString(2, name);
      assertThat(update.executeUpdate()).isOne();
    }
  }

  private static List<Instant> getScheduledTimes(HistoryClient history, String queue) {
    return history.getAllJobs(queue).stream()
        .map(job -> Instant.parse((String) job.properties().get("scheduledFor")))
        .sorted()
        .toList();
  }
}
