package io.waybill.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import jakarta.json.JsonObject;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Helpers on the shared server, for the tests of the HTTP API and of the pages. */
public final class RestFixture {
  public static final RestClient REST = new RestClient(TestServers.getShared());

  private static final AtomicInteger nameCounter = new AtomicInteger();

  private RestFixture() {}

  /** Generates a name that no other test uses. */
  public static String generateName() {
    return "http-" + nameCounter.incrementAndGet();
  }

  /** Creates a queue with these settings. */
  public static String createQueue(String settings) {
    return REST.put("/queues/" + generateName(), settings)
        .assertSuccess()
        .getJson()
        .getString("name");
  }

  /** Creates a pull queue that the test itself consumes, and that never retries. */
  public static String createPullQueue() {
    return createQueue("{\"pull\": true, \"maxAttempts\": 1}");
  }

  /** Sends text, and returns the job's id. */
  public static String sendJob(String queue, String query, String body) {
    return REST.post("/queues/" + queue + "/jobs?" + query, body)
        .assertSuccess()
        .getJson()
        .getString("id");
  }

  /** Takes the next job. */
  public static JsonObject takeJob(String queue) {
    return REST.post("/queues/" + queue + "/take?wait=10s").assertSuccess().getJson();
  }

  /** Sends a job to an empty queue from {@link #createPullQueue}, fails it, and returns its id. */
  public static String createFailedJob(String queue, String query, String error) {
    String id = sendJob(queue, query, "{\"total\":19.90}");
    REST.post("/leases/" + takeJob(queue).getString("lease") + "/fail", error).assertSuccess();
    REST.awaitJob(id, "failed");
    return id;
  }

  static List<String> getJobIds(JsonObject page) {
    return page.getJsonArray("jobs").getValuesAs((JsonObject job) -> job.getString("id"));
  }

  static String urlEncode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  static void assertProblem(RestResponse response, int status, String detail) {
    assertThat(response.getStatus()).as(response::getText).isEqualTo(status);
    assertThat(response.getHeader("Content-Type")).startsWith("application/problem+json");
    assertThat(response.getJson().getInt("status")).isEqualTo(status);
    assertThat(response.getJson().getString("detail")).contains(detail);
  }
}
