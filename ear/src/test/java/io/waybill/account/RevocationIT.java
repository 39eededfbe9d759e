package io.waybill.account;

import static io.waybill.http.RestFixture.REST;
import static java.net.InetAddress.getLoopbackAddress;
import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.runAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Queues;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.http.RestFixture;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.ejb.EJBAccessException;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Revoking a credential closes its open connections, and no others. */
class RevocationIT {
  private final Server server = TestServers.getShared();
  private final String queue = RestFixture.createPullQueue();
  private final String topic = RestFixture.generateName();

  @Test
  void revokedCredentialsLoseEveryOpenConnectionWithinTenSeconds() throws Exception {
    REST.put("/topics/" + topic, "").assertSuccess();
    String grants = "{\"*\": [\"consume\", \"view-bodies\"]}";
    Credentials byToken = TestUsers.createWithToken(server, grants);
    Credentials byPassword = TestUsers.createWithPassword(server, grants);
    Credentials disabled = TestUsers.createWithToken(server, grants);
    var otherToken =
        new Credentials(
            byToken.name(), TestUsers.createToken(server, byToken.name()).getString("token"));
    try (var revoked = new Connections(byToken);
        var changed = new Connections(byPassword);
        var disabledUserConnections = new Connections(disabled);
        var unaffected = new Connections(otherToken)) {
      REST.delete("/users/" + byToken.name() + "/tokens/" + byToken.secret().substring(3, 19))
          .assertSuccess();
      REST.put("/users/" + byPassword.name(), "{\"password\": \"another password\"}")
          .assertSuccess();
      REST.put("/users/" + disabled.name(), "{\"disabled\": true}").assertSuccess();

      await()
          .atMost(Duration.ofSeconds(10))
          .untilAsserted(() ->
              List.of(revoked, changed, disabledUserConnections)
                  .forEach(Connections::assertClosed));
      unaffected.assertOpen();
    } finally {
      REST.delete("/users/" + byToken.name()).assertSuccess();
    }
  }

  /** One of each kind of connection. */
  private final class Connections implements AutoCloseable {
    private final HttpClient http =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Socket stomp = new Socket(getLoopbackAddress(), server.getBrokerPort());
    private final CompletableFuture<Void> jmsClosed = new CompletableFuture<>();
    private final List<CompletableFuture<?>> closeFutures;
    private final JMSContext jms;
    private final Queues remote;
    private final String cookie;

    Connections(Credentials credentials) throws Exception {
      String form =
          "user="
              + credentials.name()
              + "&password="
              + URLEncoder.encode(credentials.secret(), UTF_8);
      cookie =
          RestClient.send(
                  HttpRequest.newBuilder(server.resolveUri("/waybill/login"))
                      .header("Content-Type", "application/x-www-form-urlencoded")
                      .POST(ofString(form)))
              .getHeader("Set-Cookie")
              .split(";", -1)[0];
      remote = new RemoteEjbClient(server, credentials.name(), credentials.secret()).getQueues();
      jms =
          JmsClients.createFactory(server).createContext(credentials.name(), credentials.secret());
      jms.setExceptionListener(failure -> jmsClosed.complete(null));
      jms.createConsumer(JmsClients.createQueue(queue));
      StompConnection.open(stomp, Duration.ofSeconds(20))
          .logIn(credentials.name(), credentials.secret());
      stomp.setSoTimeout(0);
      var events =
          http.send(
              credentials.createRequest(server, "/topics/" + topic + "/events").build(),
              BodyHandlers.ofInputStream());
      var poll =
          credentials
              .createRequest(server, "/queues/" + queue + "/take?wait=10m")
              .POST(noBody())
              .build();
      closeFutures =
          List.of(
              jmsClosed,
              readToEndAsync(stomp.getInputStream()),
              readToEndAsync(events.body()),
              http.sendAsync(poll, BodyHandlers.discarding()));
      assertOpen();
    }

    void assertOpen() {
      assertThat(getAccountPage().getStatus()).isEqualTo(200);
      assertThat(remote.topics()).contains(topic);
      assertThat(closeFutures).map(CompletableFuture::isDone).containsOnly(false);
    }

    void assertClosed() {
      assertThat(getAccountPage().getHeader("Location")).contains("login");
      assertThatThrownBy(remote::topics).isInstanceOf(EJBAccessException.class);
      assertThat(closeFutures).map(CompletableFuture::isDone).containsOnly(true);
    }

    private RestResponse getAccountPage() {
      return RestClient.send(
          HttpRequest.newBuilder(server.resolveUri("/waybill/account")).header("Cookie", cookie));
    }

    @Override
    public void close() throws IOException {
      jms.close();
      stomp.close();
    }
  }

  private static CompletableFuture<Void> readToEndAsync(InputStream stream) {
    return runAsync(
        () -> {
          try {
            stream.transferTo(OutputStream.nullOutputStream());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        task -> new Thread(task).start());
  }
}
