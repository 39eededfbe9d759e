package io.waybill.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Trace;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HttpActionIT {
  private record RecordedRequest(Headers headers, String body, Instant receivedAt) {}

  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final HistoryClient history = new HistoryClient(TestServers.getShared());
  private final String name =
      RestFixture.createQueue("{\"retryDelay\": \"10ms\", \"maxAttempts\": 4}");
  private final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
  private HttpServer endpoint;

  @BeforeEach
  void startEndpoint() throws IOException {
    endpoint = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    endpoint.start();
  }

  @AfterEach
  void stopEndpoint() {
    endpoint.stop(0);
  }

  @Test
  void responseBecomesTheResultAndSecretsGoOnlyToTheTarget() {
    setResponses(createResponseHandler(201, "{\"ok\":1}", "Content-Type", "application/json"));
    putTarget(Map.of("token", "hidden-1", "header.X-Key", "hidden-2"));

    JobId id = sendHttpJob(Body.text("{\"name\":\"Zoë\"}", "application/json"));

    assertThat(history.awaitState(id, JobState.SUCCEEDED).result().contentType())
        .isEqualTo("application/json");
    assertThat(remote.getJobs().result(id).text()).isEqualTo("{\"ok\":1}");
    assertThat(requests).extracting(RecordedRequest::body).containsExactly("{\"name\":\"Zoë\"}");
    assertThat(requests.get(0).headers().getFirst("Authorization")).isEqualTo("Bearer hidden-1");
    assertThat(requests.get(0).headers().getFirst("X-Key")).isEqualTo("hidden-2");
    assertThat(RestFixture.REST.get("/targets").assertSuccess().getText())
        .contains("header.X-Key")
        .doesNotContain("hidden");
    putTarget(Map.of());
    assertThat(remote.getTargets().get(name).secrets()).isEmpty();
  }

  @Test
  void serverErrorThrottlingAndATimeoutAreRetriedUnderOneKey() {
    setResponses(
        createResponseHandler(503, "busy"),
        createResponseHandler(429, "slow down", "Retry-After", "1"),
        _ -> {},
        createResponseHandler(200, "done"));
    putTarget(Map.of("timeout", "1s"));

    JobId id = sendHttpJob(Body.of("x"));

    JobRecord job = history.awaitState(id, JobState.SUCCEEDED);
    assertThat(job.attempts().get(2).error().message()).contains("did not answer within 1s");
    assertThat(requests)
        .hasSize(4)
        .extracting(request -> request.headers().getFirst("Idempotency-Key"))
        .containsOnly(id.toString());
    assertThat(Duration.between(requests.get(1).receivedAt(), requests.get(2).receivedAt()))
        .isGreaterThan(Duration.ofMillis(990));
  }

  @Test
  void refusalAndRedirectEachFailAtOnce() {
    setResponses(
        createResponseHandler(422, "no such customer"),
        createResponseHandler(307, "moved", "Location", "/elsewhere"));
    putTarget(Map.of());

    for (String error : List.of("422: no such customer", "redirect is not followed")) {
      assertThat(history.awaitState(sendHttpJob(Body.NONE), JobState.FAILED).error())
          .contains(error);
    }
    assertThat(requests).hasSize(2);
  }

  @Test
  void oversizedResponseSucceedsWithATruncatedResult() {
    String maxBody = "x".repeat(8 << 20);
    setResponses(
        createResponseHandler(200, maxBody + "y", "Content-Type", "text/plain"),
        createResponseHandler(200, maxBody, "Content-Type", "text/plain"));
    putTarget(Map.of());

    JobRecord oversized = history.awaitState(sendHttpJob(Body.NONE), JobState.SUCCEEDED);
    JobRecord atLimit = history.awaitState(sendHttpJob(Body.NONE), JobState.SUCCEEDED);

    assertThat(oversized.result().contentType()).isEqualTo("text/plain; truncated=true");
    assertThat(oversized.log()).anyMatch(line -> line.text().contains("limit of 8 MiB"));
    assertThat(
            RestFixture.REST.get("/jobs/" + oversized.id() + "/result").getText().equals(maxBody))
        .isTrue();
    assertThat(atLimit.result().contentType()).isEqualTo("text/plain");
    assertThat(atLimit.result().size()).isEqualTo(8 << 20);
    assertThat(requests).hasSize(2);
  }

  @Test
  void contentTypeOfTheTargetReplacesThatOfTheJob() {
    setResponses(createResponseHandler(200, "done"), createResponseHandler(200, "done"));
    putTarget(Map.of("header.content-type", "application/vnd.shop+json"));
    history.awaitState(sendHttpJob(Body.text("{}", "application/json")), JobState.SUCCEEDED);
    putTarget(Map.of("header.Content-Type", "text/csv; charset=ISO-8859-1"));
    history.awaitState(sendHttpJob(Body.of("Müller")), JobState.SUCCEEDED);

    assertThat(history.awaitState(sendHttpJob(Body.of("Michał")), JobState.FAILED).error())
        .contains("cannot be encoded in ISO-8859-1");
    assertThat(requests)
        .extracting(request -> request.headers().get("Content-Type"))
        .containsExactly(
            List.of("application/vnd.shop+json"), List.of("text/csv; charset=ISO-8859-1"));
    assertThat(requests.get(1).headers().getFirst("Content-Length")).isEqualTo("6");
  }

  @Test
  void pathAndQueryOfTheUrlAreNeverShown() {
    setResponses(exchange ->
        createResponseHandler(404, "Cannot POST " + exchange.getRequestURI()).handle(exchange));
    putTarget(Map.of("url", getEndpointUrl() + "/hidden-1?key=hidden-2"));

    JobId id = sendHttpJob(Body.NONE);

    assertThat(history.awaitState(id, JobState.FAILED).error()).endsWith("Cannot POST ***?***");
    assertThat(RestFixture.REST.get("/jobs/" + id).assertSuccess().getText())
        .doesNotContain("hidden");
    assertThat(RestFixture.REST.get("/targets").assertSuccess().getText()).doesNotContain("hidden");
    String maskedUrl = remote.getTargets().get(name).settings().get("url");
    assertThat(maskedUrl).isEqualTo(getEndpointUrl().replace("/hook", "/***"));
    assertThatThrownBy(() -> putTarget(Map.of("url", maskedUrl))).hasMessageContaining("masked");
  }

  @Test
  void jobWithoutATargetFailsWithoutARetry() {
    // Just after startup it is retried, in case a worker for that action is still deploying.
    await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofSeconds(1))
        .pollDelay(Duration.ZERO)
        .untilAsserted(() -> {
          JobRecord job =
              history.awaitState(
                  remote.getWaybill().send(Job.of(name, "http", "x")), JobState.FAILED);
          assertThat(job.error()).contains("needs the property");
          assertThat(job.attempts()).hasSize(1);
        });
  }

  @Test
  void traceContextReachesTheTargetOnEveryAttempt() {
    var trace = new Trace("00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01", "shop=7");
    setResponses(createResponseHandler(503, "busy"), createResponseHandler(200, "done"));
    putTarget(Map.of());

    history.awaitState(
        remote
            .getWaybill()
            .send(Job.of(name, "http", "x").withProperty("target", name).withTrace(trace)),
        JobState.SUCCEEDED);

    assertThat(requests)
        .extracting(request ->
            new Trace(
                request.headers().getFirst("traceparent"),
                request.headers().getFirst("tracestate")))
        .containsExactly(trace, trace);
  }

  @Test
  void jobCannotNameAHost() {
    setResponses(createResponseHandler(200, "reached"));

    JobId id =
        remote
            .getWaybill()
            .send(Job.of(name, "http", "x").withProperty("target", getEndpointUrl()));

    assertThat(history.awaitState(id, JobState.FAILED).error()).contains("There is no target");
    assertThat(requests).isEmpty();
  }

  @Test
  void invalidSettingIsRejectedByNameWithoutQuotingASecret() {
    Map.of(
            "url",
            "http://me:hidden@127.0.0.1/",
            "token",
            "hidden\nline",
            "header.Idempotency-Key",
            "hidden",
            "header.Transfer-Encoding",
            "hidden",
            "header.Host",
            "hidden",
            "method",
            "BREW",
            "timeout",
            "0",
            "type",
            "fax")
        .forEach((field, value) ->
            assertThatThrownBy(() -> putTarget(Map.of(field, value)))
                .hasMessageStartingWith(field + ": ")
                .hasMessageNotContaining("hidden"));
    assertThat(RestFixture.REST.get("/targets/" + name).getStatus()).isEqualTo(404);
  }

  private String getEndpointUrl() {
    return "http://127.0.0.1:" + endpoint.getAddress().getPort() + "/hook";
  }

  private void putTarget(Map<String, String> extraSettings) {
    var settings = new HashMap<>(Map.of("type", "HTTP", "url", getEndpointUrl()));
    settings.putAll(extraSettings);
    remote.getTargets().put(name, settings);
  }

  private JobId sendHttpJob(Body body) {
    return remote.getWaybill().send(Job.of(name, "http", body).withProperty("target", name));
  }

  private void setResponses(HttpHandler... handlers) {
    endpoint.createContext(
        "/",
        exchange -> {
          requests.add(
              new RecordedRequest(
                  exchange.getRequestHeaders(),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                  Instant.now()));
          handlers[requests.size() - 1].handle(exchange);
        });
  }

  private static HttpHandler createResponseHandler(int status, String body, String... header) {
    return exchange -> {
      if (header.length > 0) {
        exchange.getResponseHeaders().add(header[0], header[1]);
      }
      exchange.sendResponseHeaders(status, body.length());
      exchange.getResponseBody().write(body.getBytes(UTF_8));
      exchange.close();
    };
  }
}
