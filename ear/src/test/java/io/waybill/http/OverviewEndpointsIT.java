package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static io.waybill.http.RestFixture.createFailedJob;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.createQueue;
import static io.waybill.http.RestFixture.getJobIds;
import static io.waybill.http.RestFixture.sendJob;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverviewEndpointsIT {
  @Test
  void activityCountsAQueuesFinishedJobs() {
    String queue = createQueue("{}");
    sendJob(queue, "action=echo&wait=10s", "x");

    List<JsonObject> minutes =
        REST.get("/activity?minutes=5&queue=" + queue)
            .assertSuccess()
            .getJson()
            .getJsonArray("minutes")
            .getValuesAs(JsonObject.class);

    assertThat(minutes)
        .hasSize(5)
        .filteredOn(minute -> minute.getInt("succeeded") == 1)
        .singleElement()
        .matches(minute -> !minute.isNull("runP95Ms"));
    assertProblem(REST.get("/activity?minutes=0"), 400, "minutes");
    assertProblem(REST.get("/activity?queue=nowhere"), 404, "nowhere");
  }

  @Test
  void causeIdFindsItsJobs() {
    String queue = createPullQueue();
    String id = createFailedJob(queue, "", "Out of paper");

    JsonObject cause =
        REST
            .get("/failures")
            .getJson()
            .getJsonArray("causes")
            .getValuesAs(JsonObject.class)
            .stream()
            .filter(each -> each.getString("queue").equals(queue))
            .findAny()
            .orElseThrow();

    assertThat(cause.getString("latestMessage")).isEqualTo("Out of paper");
    assertThat(
            getJobIds(
                REST.get("/jobs?queue=" + queue + "&cause=" + cause.getString("id")).getJson()))
        .containsExactly(id);
  }

  @Test
  void healthyServerHasNoWarnings() {
    // Other tests on the shared server cause rejected sends.
    assertThat(
            REST.get("/health").assertSuccess().getJson().getJsonArray("warnings").stream()
                .filter(warning -> !warning.toString().contains("Rejected sends")))
        .isEmpty();
  }
}
