package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.createQueue;
import static io.waybill.http.RestFixture.generateName;
import static io.waybill.http.RestFixture.sendJob;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueEndpointsIT {
  @Test
  void queueShowsTypedSettingsAndACountForEveryState() {
    String name = createQueue("{\"concurrency\": 3, \"retry_delay\": \"90 seconds\"}");
    REST.put("/queues/" + name, "{\"pull\": \"yes\"}").assertSuccess();

    JsonObject queue = REST.get("/queues/" + name).assertSuccess().getJson();

    assertThat(queue.getJsonObject("settings").getInt("concurrency")).isEqualTo(3);
    assertThat(queue.getJsonObject("settings").getString("retryDelay")).isEqualTo("1m 30s");
    assertThat(queue.getJsonObject("settings").getBoolean("pull")).isTrue();
    assertThat(queue.getJsonObject("counts"))
        .containsOnlyKeys(
            "scheduled",
            "waiting",
            "running",
            "retrying",
            "succeeded",
            "failed",
            "expired",
            "cancelled",
            "interrupted");
    assertThat(REST.get("/queues").getText()).contains('"' + name + '"');
  }

  @Test
  void pausedQueueHoldsItsJobsUntilResumed() {
    String name = createQueue("{}");
    assertThat(REST.post("/queues/" + name + "/pause").getJson().getBoolean("paused")).isTrue();
    String id = sendJob(name, "action=echo", "held");

    assertThat(REST.get("/jobs/" + id + "?wait=300ms").getStatus()).isEqualTo(202);
    assertThat(REST.get("/jobs/" + id + "/why").getJson().getString("why"))
        .containsIgnoringCase("paused");
    assertThat(REST.post("/queues/" + name + "/resume").getJson().getBoolean("paused")).isFalse();
    assertThat(REST.get("/jobs/" + id + "?wait=10s").getJson().getString("state"))
        .isEqualTo("succeeded");
  }

  @Test
  void deletingAQueueCancelsItsJobs() {
    String name = createPullQueue();
    String id = sendJob(name, "", "orphan");

    assertThat(REST.delete("/queues/" + name).getStatus()).isEqualTo(204);

    assertProblem(REST.get("/queues/" + name), 404, name);
    REST.awaitJob(id, "cancelled");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"concurrency": 0}   | concurrency
          {"concurency": 2}    | not a setting
          {"retryDelay": 5}    | not a duration
          {"pull": []}         | pull
          {"pull": true        | not valid JSON
          []                   | JSON object
          """)
  void invalidSettingsAreRejectedAndCreateNothing(String settings, String detail) {
    String name = generateName();

    assertProblem(REST.put("/queues/" + name, settings), 400, detail);
    assertProblem(REST.get("/queues/" + name), 404, name);
  }

  @Test
  void invalidNameIsRejected() {
    assertProblem(REST.put("/queues/a%20b", "{}"), 400, "not a valid name");
  }
}
