package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.createQueue;
import static io.waybill.http.RestFixture.sendJob;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Limits;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendEndpointsIT {
  private static final String QUEUE = createQueue("{}");
  private static final String JOBS = "/queues/" + QUEUE + "/jobs";

  @Test
  void sendReturnsTheJobThatTheHistoryWillStore() {
    RestResponse sent =
        REST.post(
            JOBS
                + "?action=echo&correlationId=c1&priority=7&delay=1h&ttl=2h&label=Gr%C3%BC%C3%9Fe&orderKey=k&property=n:int=5&property=zip=007",
            "x");

    assertThat(sent.getStatus()).isEqualTo(202);
    String id = sent.getJson().getString("id");
    assertThat(sent.getHeader("Location")).endsWith("/waybill/api/jobs/" + id);
    JsonObject stored = REST.get("/jobs/" + id).assertSuccess().getJson();
    for (String field :
        List.of(
            "queue",
            "action",
            "state",
            "submitter",
            "correlationId",
            "priority",
            "label",
            "orderKey",
            "properties",
            "body",
            "attempts")) {
      assertThat(sent.getJson().get(field)).as(field).isEqualTo(stored.get(field));
    }
    assertThat(stored.getString("state")).isEqualTo("scheduled");
    assertThat(stored.getString("label")).isEqualTo("Grüße");
    assertThat(stored.getJsonObject("properties").getInt("n")).isEqualTo(5);
    assertThat(stored.getJsonObject("properties").getString("zip")).isEqualTo("007");
  }

  @Test
  void waitReturnsTheFinishedJob() {
    RestResponse response = REST.post(JOBS + "?action=echo&wait=10s", "hello");

    assertThat(response.getStatus()).isEqualTo(200);
    assertThat(response.getJson().getString("state")).isEqualTo("succeeded");
    assertThat(response.getJson().getString("submitter")).isEqualTo("admin");
    assertThat(response.getJson().getJsonArray("attempts")).hasSize(1);
    assertThat(REST.get("/jobs/" + response.getJson().getString("id") + "/result").getText())
        .isEqualTo("hello");
  }

  @Test
  void jobContinuesAfterTheWaitTimesOut() {
    RestResponse response = REST.post(JOBS + "?action=echo&delay=1s&wait=50ms", "slow");

    assertThat(response.getStatus()).isEqualTo(202);
    assertThat(
            REST.get("/jobs/" + response.getJson().getString("id") + "?wait=10s")
                .getJson()
                .getString("state"))
        .isEqualTo("succeeded");
  }

  @ParameterizedTest
  @CsvSource({
    "application/x-www-form-urlencoded, 300",
    "multipart/form-data; boundary=x, 300",
    "text/plain, 300",
    "application/octet-stream, 12000000"
  })
  void bodyAndResultComeBackByteForByte(String contentType, int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);

    String id =
        REST.post(JOBS + "?action=echo&wait=30s", contentType, bytes)
            .assertSuccess()
            .getJson()
            .getString("id");

    RestResponse body = REST.get("/jobs/" + id + "/body");
    assertThat(body.getBytes()).isEqualTo(bytes);
    assertThat(body.getHeader("Content-Type")).isEqualToIgnoringWhitespace(contentType);
    assertThat(REST.get("/jobs/" + id + "/result").getBytes()).isEqualTo(bytes);
  }

  @Test
  void bodyIsSentAsTextOnRequest() {
    byte[] latin = {'g', 'r', (byte) 0xFC, 'n'};
    String path = JOBS + "?action=echo&wait=30s&text=Yes";

    JsonObject job =
        REST.post(path, "text/plain; charset=ISO-8859-1", latin).assertSuccess().getJson();

    assertThat(job.getJsonObject("body").getString("kind")).isEqualTo("text");
    assertThat(REST.get("/jobs/" + job.getString("id") + "/body").getText()).isEqualTo("grün");
    assertProblem(REST.post(path, "text/plain", latin), 400, "not UTF-8 text");
  }

  @Test
  void bodyPastTheLimitIsRejected() {
    assertProblem(
        REST.post(JOBS, "application/octet-stream", new byte[(int) Limits.BODY_BYTES + 1]),
        413,
        "100 MiB");
  }

  @Test
  void repeatedKeyReturnsTheFirstJob() {
    var request = REST.createRequest(JOBS + "?action=echo").header("Idempotency-Key", "order-1");
    String id =
        RestClient.send(request.POST(BodyPublishers.ofString("first")))
            .assertSuccess()
            .getJson()
            .getString("id");
    REST.awaitJob(id, "succeeded");

    JsonObject again =
        RestClient.send(request.POST(BodyPublishers.ofString("second"))).assertSuccess().getJson();

    assertThat(again.getString("id")).isEqualTo(id);
    assertThat(again.getString("state")).isEqualTo("succeeded");
    assertThat(REST.get("/jobs/" + id + "/body").getText()).isEqualTo("first");
  }

  @Test
  void runAtIsReadInTheGivenZone() {
    String id = sendJob(QUEUE, "runAt=2035-07-01+12:00&zone=europe/berlin", "");

    assertThat(REST.get("/jobs/" + id).getJson().getString("dueAt"))
        .isEqualTo("2035-07-01T10:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "priority=10, priority",
    "priority=high, priority",
    "ttl=5, ttl",
    "delay=-1s, delay",
    "wait=2h, wait",
    "dealy=1h, dealy",
    "runAt=1/2/2030, runAt",
    "delay=1s&runAt=tomorrow, not both",
    "after=x, after",
    "property=x, property",
    "property=n:int=1.5, property",
    "property=JMSType=x, property",
    "priority=1&priority=2, more than once",
    "expiryNotice=maybe, expiryNotice"
  })
  void invalidOptionIsRejectedByName(String query, String detail) {
    assertProblem(REST.post(JOBS + "?" + query, "x"), 400, detail);
  }

  @Test
  void bulkSendKeepsItsOrderAndEachKindOfBody() {
    RestResponse response =
        REST.post(
            JOBS + "/bulk",
            """
            [{"action": "echo", "body": {"total": 19.90}, "priority": 9, "properties": {"n": 1, "ok": true}},
             {"action": "echo", "body": "text"},
             {"action": "echo", "base64": "Ynl0ZXM="}]
            """);

    assertThat(response.getStatus()).isEqualTo(202);
    assertThat(response.getJson().getJsonArray("ids").getValuesAs(JsonString::getString))
        .map(id -> REST.get("/jobs/" + id + "/body").getText())
        .containsExactly("{\"total\":19.90}", "text", "bytes");
  }

  @Test
  void oneBadJobRejectsTheWholeBulkSend() {
    String queue = createPullQueue();

    assertProblem(
        REST.post("/queues/" + queue + "/jobs/bulk", "[{}, {\"priority\": 11}]"),
        400,
        "[1]: priority");
    assertProblem(REST.post("/queues/" + queue + "/jobs/bulk", "[{}, {"), 400, "not valid JSON");
    assertThat(REST.post("/queues/" + queue + "/take").getStatus()).isEqualTo(204);
  }
}
