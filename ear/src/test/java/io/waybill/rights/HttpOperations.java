package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestUsers.Credentials;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The rows of {@code rights/http.txt}: REST and the pages. */
final class HttpOperations {
  private static final Path ROWS = Path.of("src/test/resources/rights/http.txt");
  private static final Set<Integer> DENIED_STATUSES = Set.of(401, 403, 404);

  private record Call(String method, String path, String body, String expectedTemplate) {
    boolean succeeds(PermissionFixture fixture, Credentials credentials) throws Exception {
      HttpRequest.Builder request =
          createRequest(fixture, credentials, fixture.expandPlaceholders(path))
              .header("Content-Type", isRest() ? "application/json" : FORM)
              .method(method, BodyPublishers.ofString(fixture.expandPlaceholders(body)));
      String expectedText = fixture.expandPlaceholders(expectedTemplate);
      if (path.endsWith("/events")) {
        return canOpenStream(request);
      }
      RestResponse reply = RestClient.send(request);
      if (DENIED_STATUSES.contains(reply.getStatus())
          || reply.getHeader("Location").contains("/login?")) {
        assertThat(reply.getText()).doesNotContain(PermissionFixture.SECRET);
        return false;
      } else if (reply.getStatus() == 303) {
        return !readFlashMessage(reply, fixture, credentials)
            .contains("banner bad\" role=\"status\"");
      } else if (!isRest() && method.equals("POST")) {
        assertThat(expectedText)
            .as(() -> "A form was not accepted: " + reply.getText())
            .isNotEmpty();
      }
      return reply.assertSuccess().getText().contains(expectedText);
    }

    private boolean isRest() {
      return path.startsWith("/api/");
    }
  }

  private static final String FORM = "application/x-www-form-urlencoded";

  private HttpOperations() {}

  static List<Operation> readOperations() throws Exception {
    return Files.readAllLines(ROWS).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(HttpOperations::parseOperation)
        .toList();
  }

  private static Operation parseOperation(String line) {
    String[] cells = (line + "||").split(" *\\| *", -1);
    String[] request = cells[0].split(" +", 2);
    var call = new Call(request[0], request[1], cells[2], cells[3].strip());
    String endpoint = Endpoints.formatName(call.method, call.path.replaceFirst("\\?.*", ""));
    return new Operation(line.replaceAll(" +", " "), endpoint, cells[1], call::succeeds);
  }

  private static HttpRequest.Builder createRequest(
      PermissionFixture fixture, Credentials credentials, String path) {
    var request = HttpRequest.newBuilder(fixture.server.resolveUri("/waybill" + path));
    return credentials == null
        ? request
        : request.header(
            "Authorization",
            RestClient.createBasicAuthHeader(credentials.name(), credentials.secret()));
  }

  /** A form's rejection may be shown on the page after the redirect. */
  private static String readFlashMessage(
      RestResponse reply, PermissionFixture fixture, Credentials credentials) {
    String cookie = reply.getHeader("Set-Cookie").replaceFirst(";.*", "");
    return cookie.isEmpty() || credentials == null
        ? ""
        : RestClient.send(createRequest(fixture, credentials, "/account").header("Cookie", cookie))
            .assertSuccess()
            .getText();
  }

  private static boolean canOpenStream(HttpRequest.Builder stream) throws Exception {
    var response = HttpClient.newHttpClient().send(stream.build(), BodyHandlers.ofInputStream());
    try (InputStream ignored = response.body()) {
      assertThat(response.statusCode()).isIn(200, 401, 403);
      return response.statusCode() == 200;
    }
  }
}
