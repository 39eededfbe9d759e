package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A long poll ends when its client disconnects. */
class ClosedConnectionIT {
  private static final int MAX_WAITS = 1000;

  private final String queue = RestFixture.createQueue("{\"pull\": true, \"neverRepeat\": true}");
  private final String takePath = "/queues/" + queue + "/take?wait=5m";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closedTakeLeasesNoJob(boolean resetConnection) throws IOException {
    try (Socket socket = openRequest("POST", takePath)) {
      socket.setSoLinger(resetConnection, 0);
      waitForPollToBlock();
    }

    assertNextJobIsUntouched();
  }

  @ParameterizedTest
  @EnumSource(HttpClient.Version.class)
  void cancelledTakeLeasesNoJob(HttpClient.Version version) throws Exception {
    try (HttpClient client = HttpClient.newBuilder().version(version).build()) {
      var accountRequest = REST.createRequest("/account").build();
      assertThat(client.send(accountRequest, BodyHandlers.discarding()).version())
          .isEqualTo(version);
      var poll =
          client.sendAsync(
              REST.createRequest(takePath).POST(BodyPublishers.noBody()).build(),
              BodyHandlers.ofString());
      waitForPollToBlock();
      assertThat(poll).isNotDone();

      poll.cancel(true);
      // The client cancels asynchronously; one round trip orders that before the send.
      client.send(accountRequest, BodyHandlers.discarding());

      assertNextJobIsUntouched();
    }
  }

  @Test
  void pipelinedRequestDoesNotEndTheWait() throws IOException {
    try (Socket socket = openRequest("POST", takePath)) {
      waitForPollToBlock();
      socket.getOutputStream().write("GET /waybill/health HTTP/1.1\r\n".getBytes(UTF_8));
      String id = RestFixture.sendJob(queue, "", "body");

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 200")
          .contains(id, "Connection: close");
    }
  }

  @Test
  void closedTakesReleaseTheirPermits() throws IOException {
    List<Socket> sockets = new ArrayList<>();
    try {
      while (sockets.size() < MAX_WAITS) {
        sockets.add(openRequest("POST", takePath));
      }
      // A probe holds a permit too, so each one may cause a long poll to be rejected.
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> {
            sockets.add(openRequest("POST", takePath));
            return getTakeStatus() == 503;
          });
    } finally {
      for (Socket socket : sockets) {
        socket.close();
      }
    }

    await().atMost(Duration.ofMinutes(1)).until(() -> getTakeStatus() == 204);
    assertNextJobIsUntouched();
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /jobs/JOB?wait=5m, 202",
    "POST, /queues/QUEUE/jobs?wait=5m, 202",
    "GET, /topics/TOPIC/events, 200"
  })
  void endOfStreamEndsEveryKindOfWait(String method, String path, int expectedStatus)
      throws IOException {
    String topic =
        REST.put("/topics/" + RestFixture.generateName(), "")
            .assertSuccess()
            .getJson()
            .getString("name");
    String resolvedPath =
        path.replace("JOB", RestFixture.sendJob(queue, "", "body"))
            .replace("QUEUE", queue)
            .replace("TOPIC", topic);
    try (Socket socket = openRequest(method, resolvedPath)) {
      socket.shutdownOutput();

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 " + expectedStatus)
          .doesNotContain("idle");
    }
  }

  private int getTakeStatus() {
    return REST.post("/queues/" + queue + "/take").getStatus();
  }

  private void assertNextJobIsUntouched() {
    String id = RestFixture.sendJob(queue, "", "body");
    JsonObject taken = RestFixture.takeJob(queue);
    assertThat(taken.getString("id")).isEqualTo(id);
    assertThat(taken.getInt("attempt")).isEqualTo(1);
    REST.post("/leases/" + taken.getString("lease") + "/complete").assertSuccess();
    assertThat(REST.awaitJob(id, "succeeded").getJsonArray("attempts")).hasSize(1);
  }

  // An empty take lasts for its wait, by which time an earlier poll has blocked too.
  private void waitForPollToBlock() {
    assertThat(REST.post("/queues/" + queue + "/take?wait=700ms").getStatus()).isEqualTo(204);
  }

  private static Socket openRequest(String method, String path) throws IOException {
    var socket =
        new Socket(InetAddress.getLoopbackAddress(), TestServers.getShared().getHttpPort());
    socket.setSoTimeout(60_000);
    String request =
        String.join(
            "\r\n",
            method + " /waybill/api" + path + " HTTP/1.1",
            "Host: localhost",
            "Authorization: " + RestClient.createBasicAuthHeader(Server.USER, Server.PASSWORD),
            "Content-Length: 2",
            "",
            "{}");
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }
}
