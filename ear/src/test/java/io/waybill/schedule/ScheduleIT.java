package io.waybill.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Schedules;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScheduleIT {
  private static final String EVERY_SECOND = "* * * * * *";

  private final RestClient rest = RestFixture.REST;
  private final HistoryClient history = new HistoryClient(TestServers.getShared());
  private final Schedules schedules = new RemoteEjbClient(TestServers.getShared()).getSchedules();

  @Test
  void eachRunBecomesAJobUntilTheScheduleIsPaused() {
    String name = RestFixture.createQueue("{}");
    schedules.put(
        name,
        Map.of(
            "cron",
            EVERY_SECOND,
            "queue",
            name,
            "action",
            "echo",
            "body",
            "tick",
            "property.region",
            "north"));
    await().until(() -> history.getAllJobs(name).size() >= 2);

    JsonObject paused = rest.post("/schedules/" + name + "/pause").assertSuccess().getJson();

    assertThat(paused.getJsonArray("nextRuns")).isEmpty();
    JobId last = JobId.parse(paused.getString("lastJob"));
    assertThat(history.awaitState(last, JobState.SUCCEEDED).properties())
        .containsEntry("region", "north")
        .containsEntry("schedule", name)
        .containsKey("scheduledFor");
    assertThat(rest.get("/jobs/" + last + "/result").getText()).isEqualTo("tick");
    await().during(Duration.ofMillis(1300)).until(() -> last.equals(schedules.get(name).lastJob()));
    rest.post("/schedules/" + name + "/resume").assertSuccess();
    await().until(() -> !last.equals(schedules.get(name).lastJob()));
    rest.delete("/schedules/" + name).assertSuccess();
    assertThat(rest.get("/schedules/" + name).getStatus()).isEqualTo(404);
  }

  @Test
  void runIsSkippedWhileTheJobBeforeIsUnfinishedUnlessOverlapIsAllowed() {
    String name = RestFixture.createPullQueue();
    schedules.put(name, Map.of("cron", EVERY_SECOND, "queue", name));

    await()
        .untilAsserted(
            () -> assertThat(schedules.get(name).skipped()).contains("had not finished"));
    assertThat(history.getAllJobs(name)).hasSize(1);

    schedules.put(name, Map.of("Overlap", " ALLOW "));
    await().until(() -> history.getAllJobs(name).size() > 1);
    schedules.delete(name);
  }

  @Test
  void runNowSendsTheJobOfAPausedSchedule() {
    String name = RestFixture.createQueue("{}");
    rest.put(
            "/schedules/" + name,
            "{\"cron\": \"@yearly\", \"queue\": \"%s\", \"action\": \"echo\"}".formatted(name))
        .assertSuccess();
    schedules.pause(name);

    String id = rest.post("/schedules/" + name + "/run").assertSuccess().getJson().getString("id");

    assertThat(rest.awaitJob(id, "succeeded").getString("submitter")).isEqualTo(Server.USER);
    assertThat(schedules.get(name).paused()).isTrue();
  }

  @Test
  void scheduleWhoseQueueIsDeletedReportsTheSkip() {
    String name = RestFixture.createQueue("{}");
    schedules.put(name, Map.of("cron", EVERY_SECOND, "queue", name, "overlap", "allow"));
    rest.delete("/queues/" + name).assertSuccess();

    await().untilAsserted(() -> assertThat(schedules.get(name).skipped()).contains("no queue"));
    schedules.delete(name);
  }

  @Test
  void previewShowsOneRunOnTheDayThatSkipsItsTime() {
    RestResponse preview =
        rest.get("/schedules/_preview?cron=5+2+*+*+*&zone=europe/berlin&after=2027-03-28&count=2");

    assertThat(
            preview
                .assertSuccess()
                .getJson()
                .getJsonArray("nextRuns")
                .getValuesAs(JsonString::getString))
        .containsExactly("2027-03-28T01:00:00Z", "2027-03-29T00:05:00Z");
  }

  @Test
  void rejectedChangeNamesItsFieldAndLeavesTheScheduleAsItWas() {
    String name = RestFixture.createQueue("{}");
    var before = schedules.put(name, Map.of("cron", "@yearly", "queue", name));

    for (String field :
        List.of("cron", "zone", "queue", "missed", "grace", "overlap", "property.idempotencyKey")) {
      assertThatThrownBy(() -> schedules.put(name, Map.of(field, "nonsense")))
          .hasMessageStartingWith(field + ": ");
    }
    assertThatThrownBy(() -> schedules.put(name, Map.of("corn", "x")))
        .hasMessageContaining("not a setting");
    assertThat(schedules.get(name)).isEqualTo(before);
  }
}
