package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.createQueue;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpSecurityIT {
  @Test
  void missingOrWrongCredentialsReturnAProblemWithAChallenge() {
    var request = createAnonymousRequest("/waybill/api/queues");
    RestResponse missing = RestClient.send(request);
    RestResponse wrong =
        RestClient.send(
            request.header(
                "Authorization", RestClient.createBasicAuthHeader(Server.USER, "wrong")));

    assertProblem(missing, 401, "password");
    assertProblem(wrong, 401, "password");
    assertThat(missing.getHeader("WWW-Authenticate")).startsWith("Basic");
  }

  @Test
  void basicCallStartsNoSession() {
    assertThat(REST.get("/queues").assertSuccess().getHeader("Set-Cookie")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Sec-Fetch-Site, cross-site",
    "Sec-Fetch-Site, same-site",
    "Origin, http://localhost:1",
    "Origin, null"
  })
  void crossSiteRequestCannotChangeAnything(String header, String value) {
    String queue = createQueue("{}");

    RestResponse response =
        RestClient.send(
            REST.createRequest("/queues/" + queue + "/pause")
                .header(header, value)
                .POST(BodyPublishers.noBody()));

    assertProblem(response, 403, "own pages");
    assertThat(REST.get("/queues/" + queue).getJson().getBoolean("paused")).isFalse();
  }

  @Test
  void sessionCookieReadsButChangesNothingWithoutAnOrigin() {
    String cookie =
        RestClient.send(
                createAnonymousRequest("/waybill/login")
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(BodyPublishers.ofString("user=admin&password=" + Server.PASSWORD)))
            .getHeader("Set-Cookie");
    var request =
        createAnonymousRequest("/waybill/api/queues/" + createQueue("{}"))
            .header("Cookie", cookie.split(";", 2)[0]);

    assertThat(cookie).contains("HttpOnly", "SameSite=Lax");
    RestClient.send(request).assertSuccess();
    assertProblem(RestClient.send(request.DELETE()), 403, "own pages");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/html", "image/svg+xml", "Application/JavaScript"})
  void downloadIsNeverAPageOrAScript(String contentType) {
    String id =
        REST.post("/queues/" + createPullQueue() + "/jobs", contentType, "<b>x</b>".getBytes(UTF_8))
            .getJson()
            .getString("id");

    RestResponse download = REST.get("/jobs/" + id + "/body");

    assertThat(download.getText()).isEqualTo("<b>x</b>");
    assertThat(download.getHeader("Content-Type")).isEqualTo("application/octet-stream");
    assertThat(download.getHeader("Content-Disposition")).startsWith("attachment");
    assertThat(download.getHeader("Content-Security-Policy")).contains("sandbox");
  }

  @Test
  void unknownPathOrMethodReturnsAProblem() {
    assertProblem(REST.get("/nothing"), 404, "address");
    assertProblem(REST.delete("/jobs"), 405, "method");
  }

  @Test
  void openApiDescribesTheCalls() {
    var document =
        RestClient.send(
                createAnonymousRequest("/openapi?format=JSON")
                    .header(
                        "Authorization",
                        RestClient.createBasicAuthHeader(Server.USER, Server.PASSWORD)))
            .assertSuccess()
            .getJson();

    assertThat(RestClient.send(createAnonymousRequest("/openapi")).getStatus()).isEqualTo(401);
    assertThat(document.getJsonObject("info").getString("title")).isEqualTo("Waybill");

    assertThat(document.getJsonObject("paths").keySet())
        .anyMatch(path -> path.endsWith("/api/queues/{name}/jobs"))
        .anyMatch(path -> path.endsWith("/api/leases/{lease}/complete"));
    assertThat(document.getValue("/components/schemas/Job/properties").asJsonObject())
        .containsKeys("id", "state", "attempts");
  }

  private static HttpRequest.Builder createAnonymousRequest(String path) {
    return HttpRequest.newBuilder(TestServers.getShared().resolveUri(path));
  }
}
