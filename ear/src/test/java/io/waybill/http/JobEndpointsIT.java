package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static io.waybill.http.RestFixture.createFailedJob;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.createQueue;
import static io.waybill.http.RestFixture.getJobIds;
import static io.waybill.http.RestFixture.sendJob;
import static io.waybill.http.RestFixture.takeJob;
import static io.waybill.http.RestFixture.urlEncode;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobEndpointsIT {
  private final String queue = createPullQueue();

  @Test
  void cancelledJobCanBeRetriedUnderItsId() {
    String id = sendJob(queue, "", "x");
    assertProblem(REST.post("/jobs/" + id + "/retry"), 409, "");

    REST.post("/jobs/" + id + "/cancel").assertSuccess();
    REST.awaitJob(id, "cancelled");
    assertThat(REST.post("/jobs/" + id + "/retry").assertSuccess().getJson().getString("id"))
        .isEqualTo(id);

    assertThat(takeJob(queue).getString("id")).isEqualTo(id);
  }

  @Test
  void movedJobRunsOnTheOtherQueue() {
    String id = sendJob(queue, "action=echo", "x");
    String other = createQueue("{}");
    assertProblem(REST.post("/jobs/" + id + "/move"), 400, "queue");
    assertProblem(REST.post("/jobs/" + id + "/move?queue=nowhere"), 404, "nowhere");

    REST.post("/jobs/" + id + "/move?queue=" + other).assertSuccess();

    assertThat(REST.awaitJob(id, "succeeded").getString("queue")).isEqualTo(other);
  }

  @Test
  void failedJobCanBeResentWithAnotherBodyAndDismissed() {
    String id = createFailedJob(queue, "", "wrong total");

    JsonObject copy = REST.post("/jobs/" + id + "/resend", "corrected").assertSuccess().getJson();

    assertThat(copy.getString("parent")).isEqualTo(id);
    assertThat(takeJob(queue).getJsonObject("body").getString("text")).isEqualTo("corrected");
    assertThat(
            REST.post("/jobs/" + id + "/dismiss").assertSuccess().getJson().getBoolean("dismissed"))
        .isTrue();
  }

  @Test
  void searchFiltersAndPages() {
    String failed = createFailedJob(queue, "correlationId=" + queue + "-c", "no");
    String first = sendJob(queue, "property=order=" + queue + "-17", "x");
    String second = sendJob(queue, "", "x");
    REST.awaitJob(second, "waiting");

    JsonObject page = REST.get("/jobs?limit=2&queue=" + queue).getJson();
    assertThat(getJobIds(page)).containsExactly(second, first);
    assertThat(
            getJobIds(
                REST.get(
                        "/jobs?limit=2&queue="
                            + queue
                            + "&cursor="
                            + urlEncode(page.getString("next")))
                    .getJson()))
        .containsExactly(failed);
    assertThat(
            getJobIds(REST.get("/jobs?oldestFirst&state=Waiting&from=1h&queue=" + queue).getJson()))
        .containsExactly(first, second);
    assertThat(getJobIds(REST.get("/jobs?correlationId=" + queue + "-c").getJson()))
        .containsExactly(failed);
    assertThat(getJobIds(REST.get("/jobs?q=" + queue + "-17").getJson())).containsExactly(first);
    assertThat(REST.get("/jobs/counts?queue=" + queue).getJson().getInt("waiting")).isEqualTo(2);
  }

  @Test
  void exportContainsEveryMatchAndEscapesFormulas() {
    REST.post("/queues/" + queue + "/jobs/bulk", "[" + "{},".repeat(1200) + "{}]").assertSuccess();
    REST.awaitJob(sendJob(queue, "label=" + urlEncode("=1+1,\"x\""), ""), "waiting");

    String csv = REST.get("/jobs/export?queue=" + queue).assertSuccess().getText();

    assertThat(csv.lines()).hasSize(1 + 1202).doesNotHaveDuplicates();
    assertThat(csv).contains(",\"'=1+1,\"\"x\"\"\",");
    assertThat(REST.get("/jobs/export?format=JSONL&queue=" + queue).getText().lines())
        .hasSize(1202)
        .allMatch(line -> line.contains(queue));
  }

  @ParameterizedTest
  @CsvSource({
    "?state=done, not a state",
    "?limit=0, limit",
    "?limit=1001, limit",
    "?cursor=x, cursor",
    "?from=1/2/27, from",
    "?zone=Mars, zone",
    "/export?format=xls, format"
  })
  void invalidSearchIsRejectedByName(String query, String detail) {
    assertProblem(REST.get("/jobs" + query), 400, detail);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/body", "/result", "/why", "/peek", "?wait=1s"})
  void unknownJobIsNotFound(String part) {
    UUID id = UUID.randomUUID();

    assertProblem(REST.get("/jobs/" + id + part), 404, id.toString());
    assertProblem(REST.get("/jobs/nonsense" + part), 404, "nonsense");
  }
}
