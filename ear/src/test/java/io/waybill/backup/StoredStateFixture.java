package io.waybill.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.waybill.harness.RestClient;
import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One of each kind of resource that a server stores. It uses only HTTP, which every release
 * supports.
 *
 * @param expectedResponses the responses by path, which must be the same afterwards
 */
record StoredStateFixture(
    HttpServer webhook,
    Map<String, JsonObject> expectedResponses,
    String keyedJobId,
    String failedJobId,
    List<String> waitingJobIds) {
  private static final String LARGE_BODY = "0123456789".repeat(40_000);

  static StoredStateFixture createOn(Server server) throws IOException {
    var rest = new RestClient(server);
    HttpServer webhook = startTokenEchoServer();
    rest.put(
            "/targets/shop",
            "{\"type\": \"http\", \"url\": \"http://127.0.0.1:%d/\", \"token\": \"s3cret\"}"
                .formatted(webhook.getAddress().getPort()))
        .assertSuccess();
    rest.put("/queues/orders", "{\"concurrency\": 3, \"retryDelay\": \"7s\"}").assertSuccess();
    rest.put("/queues/desk", "{\"pull\": true, \"maxAttempts\": 1}").assertSuccess();
    rest.put("/queues/copy@news", "{}").assertSuccess();
    rest.put(
            "/schedules/yearly",
            "{\"queue\": \"orders\", \"action\": \"echo\", \"cron\": \"5 2 29 2 *\"}")
        .assertSuccess();

    String keyedJobId = sendKeyed(rest, LARGE_BODY);
    String failedJobId = sendJob(rest, "desk", "correlationId=A-17", "to fail");
    String lease =
        rest.post("/queues/desk/take?wait=10s").assertSuccess().getJson().getString("lease");
    rest.post("/leases/" + lease + "/fail", "Out of paper").assertSuccess();
    rest.awaitJob(failedJobId, "failed");
    String delayed = sendJob(rest, "orders", "action=echo&delay=1d", "later");
    rest.post("/queues/orders/pause").assertSuccess();
    String plain = sendJob(rest, "orders", "action=echo&priority=7&property=n:int=5", LARGE_BODY);
    List<String> waitingJobIds =
        List.of(
            plain,
            sendJob(rest, "orders", "action=http&property=target=shop", "x"),
            sendJob(rest, "orders", "action=echo&after=" + plain, "held"));

    Map<String, JsonObject> expectedResponses = new LinkedHashMap<>();
    for (String id : List.of(keyedJobId, failedJobId, delayed, plain)) {
      expectedResponses.put("/jobs/" + id, rest.get("/jobs/" + id).assertSuccess().getJson());
    }
    for (String path :
        List.of("/queues/orders", "/queues/copy@news", "/targets/shop", "/schedules/yearly")) {
      expectedResponses.put(path, rest.get(path).assertSuccess().getJson());
    }
    return new StoredStateFixture(
        webhook, expectedResponses, keyedJobId, failedJobId, waitingJobIds);
  }

  void assertIntactOn(Server server) {
    var rest = new RestClient(server);
    try {
      expectedResponses.forEach((path, expected) ->
          assertContainsFields(path, rest.get(path).assertSuccess().getJson(), expected));
      assertThat(rest.get("/jobs/" + keyedJobId + "/result").getText()).isEqualTo(LARGE_BODY);
      assertThat(rest.get("/jobs?correlationId=A-17").getText()).contains(failedJobId);
      assertThat(rest.get("/failures").getText()).contains("Out of paper");

      rest.post("/queues/orders/resume").assertSuccess();
      waitingJobIds.forEach(id -> rest.awaitJob(id, "succeeded"));
      assertThat(waitingJobIds)
          .map(id -> rest.get("/jobs/" + id + "/result").getText())
          .containsExactly(LARGE_BODY, "Bearer s3cret", "held");
      assertThat(sendKeyed(rest, "a duplicate")).isEqualTo(keyedJobId);
      rest.post("/jobs/" + failedJobId + "/retry").assertSuccess();
      assertThat(rest.post("/queues/desk/take?wait=10s").assertSuccess().getText())
          .contains("to fail");
      assertThat(rest.get("/queues/orders").getJson().getJsonObject("counts").getInt("succeeded"))
          .isEqualTo(4);
      assertThat(rest.get("/health").getJson().getJsonArray("warnings")).isEmpty();
    } finally {
      webhook.stop(0);
    }
  }

  /** A later release may add fields, but must not remove or change any. */
  static void assertContainsFields(String location, JsonObject actual, JsonObject expected) {
    expected.forEach((key, value) -> {
      if (value instanceof JsonObject nested) {
        assertContainsFields(location + " " + key, actual.getJsonObject(key), nested);
      } else {
        assertThat(actual.get(key)).as(location + " " + key).isEqualTo(value);
      }
    });
  }

  static String sendJob(RestClient rest, String queue, String query, String body) {
    return rest.post("/queues/" + queue + "/jobs?" + query, body)
        .assertSuccess()
        .getJson()
        .getString("id");
  }

  private static String sendKeyed(RestClient rest, String body) {
    return sendJob(rest, "orders", "action=echo&wait=30s&property=idempotencyKey=once", body);
  }

  private static HttpServer startTokenEchoServer() throws IOException {
    var webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    webhook.createContext(
        "/",
        exchange -> {
          byte[] token = exchange.getRequestHeaders().getFirst("Authorization").getBytes(UTF_8);
          exchange.sendResponseHeaders(200, token.length);
          exchange.getResponseBody().write(token);
          exchange.close();
        });
    webhook.start();
    return webhook;
  }
}
