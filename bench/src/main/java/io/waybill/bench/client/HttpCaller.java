package io.waybill.bench.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls that must succeed, on persistent connections. The JDK's blocking client leaves more
 * CPU to the server than its newer client does.
 */
public record HttpCaller(URI root, Map<String, String> headers) {
  private static final Duration READ_TIMEOUT = Duration.ofMinutes(10);

  static {
    System.setProperty("http.maxConnections", "32");
    // Otherwise the JDK drops the header that the CSRF check requires.
    System.setProperty("sun.net.http.allowRestrictedHeaders", "true");
  }

  /** An HTTP response. */
  public record Response(String body, String location, String cookie) {}

  /** A client of the REST API. */
  public static HttpCaller forApi(ServerEndpoints endpoints) {
    String login =
        Base64.getEncoder()
            .encodeToString((endpoints.user() + ":" + endpoints.password()).getBytes(UTF_8));
    return new HttpCaller(
        endpoints.web().resolve("/waybill/api/"), Map.of("Authorization", "Basic " + login));
  }

  /** The body at the path. */
  public String get(String path) throws IOException {
    return sendRequest(path, "", null).body;
  }

  /** Posts text, and returns the response body. */
  public String post(String path, String text) throws IOException {
    return sendRequest(path, "text/plain", text).body;
  }

  /** Posts the body, or without one gets the path. A redirect is not followed. */
  public Response sendRequest(String path, String contentType, @Nullable String body)
      throws IOException {
    return sendRequest(body == null ? "GET" : "POST", path, contentType, body);
  }

  /** The same with any method. */
  public Response sendRequest(String method, String path, String contentType, @Nullable String body)
      throws IOException {
    var connection = (HttpURLConnection) URI.create(root + path).toURL().openConnection();
    connection.setReadTimeout((int) READ_TIMEOUT.toMillis());
    connection.setRequestMethod(method);
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Accept", "*/*");
    headers.forEach(connection::setRequestProperty);
    if (body != null) {
      connection.setRequestProperty("Content-Type", contentType);
      connection.setDoOutput(true);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(body.getBytes(UTF_8));
      }
    }
    boolean isError = connection.getResponseCode() >= 400;
    try (InputStream in = isError ? connection.getErrorStream() : connection.getInputStream()) {
      String text = in == null ? "" : new String(in.readAllBytes(), UTF_8);
      if (isError) {
        throw new IOException(
            "%s returned status %d: %s".formatted(path, connection.getResponseCode(), text));
      }
      return new Response(
          text,
          Objects.requireNonNullElse(connection.getHeaderField("Location"), ""),
          Objects.requireNonNullElse(connection.getHeaderField("Set-Cookie"), ""));
    }
  }
}
