package io.waybill.campaign.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;

/** HTTP calls to one node: to Waybill's API as the admin, and to the trial's application. */
public record NodeHttpClient(Server node) {
  public static final ObjectMapper JSON = new ObjectMapper();

  private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(2);
  private static final String AUTHORIZATION =
      "Basic "
          + Base64.getEncoder()
              .encodeToString((Server.USER + ":" + Server.PASSWORD).getBytes(UTF_8));
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public HttpRequest.Builder createApiRequest(String path) {
    return HttpRequest.newBuilder(node.resolveUri("/waybill/api" + path))
        .header("Authorization", AUTHORIZATION)
        .timeout(REQUEST_TIMEOUT);
  }

  public HttpRequest.Builder createApplicationRequest(String path) {
    return HttpRequest.newBuilder(node.resolveUri("/waybill-campaign" + path))
        .POST(BodyPublishers.noBody())
        .timeout(REQUEST_TIMEOUT);
  }

  public static HttpResponse<String> send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    return CLIENT.send(request.build(), BodyHandlers.ofString());
  }

  /** Returns the response body; any status other than 2xx is an error. */
  static InputStream openStream(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    HttpResponse<InputStream> response = CLIENT.send(request.build(), BodyHandlers.ofInputStream());
    if (response.statusCode() / 100 != 2) {
      try (InputStream problem = response.body()) {
        throw new IOException(response + ": " + new String(problem.readAllBytes(), UTF_8));
      }
    }
    return response.body();
  }

  /** A call to the trial's application that must succeed. */
  public String callApplication(String path) throws IOException, InterruptedException {
    try (InputStream body = openStream(createApplicationRequest(path))) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  /** A call to the API that must succeed. */
  public JsonNode callApi(String method, String path, String json)
      throws IOException, InterruptedException {
    return JSON.readTree(
        openStream(
            createApiRequest(path)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(json))));
  }
}
