package io.waybill.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;

/** A REST client with the admin's credentials. Paths are relative to {@code /waybill/api}. */
public final class RestClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Server server;

  public RestClient(Server server) {
    this.server = server;
  }

  /** Returns the Authorization header for HTTP Basic authentication. */
  public static String createBasicAuthHeader(String user, String password) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  /** Sends any request. */
  public static RestResponse send(HttpRequest.Builder request) {
    try {
      return new RestResponse(
          HTTP.send(request.timeout(TIMEOUT).build(), BodyHandlers.ofByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Creates an authenticated request, to complete and pass to {@link #send}. */
  public HttpRequest.Builder createRequest(String path) {
    return HttpRequest.newBuilder(server.resolveUri("/waybill/api" + path))
        .header("Authorization", createBasicAuthHeader(Server.USER, Server.PASSWORD));
  }

  public RestResponse get(String path) {
    return send(createRequest(path));
  }

  public RestResponse put(String path, String json) {
    return send(
        createRequest(path)
            .header("Content-Type", "application/json")
            .PUT(BodyPublishers.ofString(json)));
  }

  public RestResponse post(String path) {
    return send(createRequest(path).POST(BodyPublishers.noBody()));
  }

  public RestResponse post(String path, String text) {
    return post(path, "text/plain; charset=UTF-8", text.getBytes(UTF_8));
  }

  public RestResponse post(String path, String contentType, byte[] body) {
    return send(
        createRequest(path)
            .header("Content-Type", contentType)
            .POST(BodyPublishers.ofByteArray(body)));
  }

  public RestResponse delete(String path) {
    return send(createRequest(path).DELETE());
  }

  /** Waits until the job is in this state, and returns it. */
  public JsonObject awaitJob(Object id, String state) {
    return await()
        .atMost(TIMEOUT)
        .until(() -> get("/jobs/" + id).getJson(), job -> state.equals(job.getString("state", "")));
  }
}
