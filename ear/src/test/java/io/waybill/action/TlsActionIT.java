package io.waybill.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.waybill.account.Certificates;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

/**
 * The built-in actions against TLS servers on loopback. The Waybill server resolves host names from
 * a file of its own, and every server uses one certificate, which does not cover {@code
 * other.test}.
 */
class TlsActionIT {
  private record Mail(String recipient, String data) {}

  private static final byte[] PAYLOAD = new byte[600_000];

  @TempDir static Path directory;
  private static Server server;
  private static SSLContext tls;
  private static HttpClient client;

  private final List<byte[]> requestBodies = new CopyOnWriteArrayList<>();
  private final List<Mail> mails = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void startServer() throws Exception {
    new Random(1).nextBytes(PAYLOAD);
    Path keystore = directory.resolve("keys.p12");
    Path truststore =
        Certificates.createTruststore(
            directory.resolve("trusted.p12"),
            Certificates.createKeystore(
                keystore, "CN=Test", "-ext", "san=dns:*.example.test,ip:127.0.0.1,ip:::1"));
    Path hosts =
        Files.writeString(
            directory.resolve("hosts"),
            "127.0.0.1 localhost far.example.test my_shop.example.test xn--bcher-kva.example.test other.test "
                + InetAddress.getLocalHost().getHostName());
    tls = Certificates.createSslContext(truststore, keystore);
    client = HttpClient.newBuilder().sslContext(tls).build();
    server =
        TestServers.createDedicated()
            .with("WAYBILL_TLS_KEYSTORE", keystore.toString())
            .with("WAYBILL_TLS_PASSWORD", Certificates.PASSWORD)
            .with(
                "WAYBILL_JAVA_OPTS",
                "-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=%s -Djavax.net.ssl.trustStore=%s -Djavax.net.ssl.trustStorePassword=%s"
                    .formatted(hosts, truststore, Certificates.PASSWORD))
            .start();
    putJson("/queues/near", "{'maxAttempts': 1}");
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({
    "far.example.test, 127.0.0.1",
    "my_shop.example.test, 127.0.0.1",
    "bücher.example.test, 127.0.0.1",
    "[::1], ::1"
  })
  void httpBodyArrivesOnceAndUnchanged(String host, String bindAddress) throws Exception {
    assumeTrue(NetworkInterface.getByInetAddress(InetAddress.ofLiteral(bindAddress)) != null);

    JsonObject job = runHttpJob(host, bindAddress);

    assertSucceeded(job);
    assertThat(requestBodies).containsExactly(PAYLOAD);
    assertThat(getBytes("/jobs/" + job.getString("id") + "/result")).isEqualTo(PAYLOAD);
  }

  @Test
  void httpSendsNothingToAHostThatTheCertificateDoesNotCover() throws Exception {
    assertThat(runHttpJob("other.test", "127.0.0.1").getString("error")).contains("doesn't match");
    assertThat(requestBodies).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"starttls", "tls"})
  void mailArrivesOnceAndUnchanged(String security) throws Exception {
    assertSucceeded(runMailJob("far.example.test", security));

    assertThat(mails).extracting(Mail::recipient).containsExactly("michał@xn--bcher-kva.example");
    byte[] data = mails.getFirst().data().getBytes(UTF_8);
    assertThat(mails.getFirst().data().lines()).contains("To: michał@xn--bcher-kva.example");
    assertThat(
            new MimeMessage(Session.getInstance(new Properties()), new ByteArrayInputStream(data))
                .getInputStream())
        .hasBinaryContent(PAYLOAD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"starttls", "tls"})
  void mailSendsNothingToAHostThatTheCertificateDoesNotCover(String security) throws Exception {
    assertThat(runMailJob("other.test", security).getString("error")).contains("other.test");
    assertThat(mails).isEmpty();
  }

  @Test
  void forwardUsesTlsByDefaultAndTheBodyArrivesOnceAndUnchanged() throws Exception {
    putForwardTarget("far.example.test", "far");

    assertSucceeded(sendJob("near", "action=forward&property=target=far&wait=60s"));

    await().until(() -> !getJson("/jobs?queue=far").getJsonArray("jobs").isEmpty());
    var copies = getJson("/jobs?queue=far").getJsonArray("jobs").getValuesAs(JsonObject.class);
    assertThat(copies).hasSize(1);
    assertThat(getBytes("/jobs/" + copies.getFirst().getString("id") + "/body")).isEqualTo(PAYLOAD);
  }

  @Test
  void forwardSendsNothingToAHostThatTheCertificateDoesNotCover() throws Exception {
    putForwardTarget("other.test", "unverified");

    String id = sendJob("near", "action=forward&property=target=unverified").getString("id");

    await()
        .untilAsserted(() ->
            assertThat(getJson("/jobs/" + id).toString())
                .contains("host=other.test", "security=tls"));
    assertThat(getJson("/jobs?queue=unverified").getJsonArray("jobs")).isEmpty();
  }

  private JsonObject runHttpJob(String host, String bindAddress) throws Exception {
    var endpoint = HttpsServer.create(new InetSocketAddress(bindAddress, 0), 0);
    endpoint.setHttpsConfigurator(new HttpsConfigurator(tls));
    endpoint.createContext(
        "/hook",
        exchange -> {
          byte[] body = exchange.getRequestBody().readAllBytes();
          requestBodies.add(body);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    endpoint.start();
    try {
      putJson(
          "/targets/web",
          "{'type': 'http', 'url': 'https://%s:%d/hook'}"
              .formatted(host, endpoint.getAddress().getPort()));
      return sendJob("near", "action=http&property=target=web&wait=60s");
    } finally {
      endpoint.stop(0);
    }
  }

  private JsonObject runMailJob(String host, String security) throws Exception {
    SMTPServer.Builder builder =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .requireAuth()
            .authenticationHandlerFactory(
                new EasyAuthenticationHandlerFactory((user, password, _) -> {
                  if (!user.equals("waybill") || !password.equals("hidden")) {
                    throw new LoginFailedException();
                  }
                }))
            .messageHandler(
                (_, _, recipient, data) -> mails.add(new Mail(recipient, new String(data, UTF_8))));
    SMTPServer smtp =
        security.equals("tls")
            ? builder.serverSocketFactory(tls).build()
            : builder.requireTLS().startTlsSocketFactory(tls, false).build();
    smtp.start();
    try {
      putJson(
          "/targets/smtp",
          """
          {'type': 'mail', 'host': '%s', 'port': %d, 'security': '%s',
           'user': 'waybill', 'password': 'hidden', 'from': 'waybill@example.org'}
          """
              .formatted(host, smtp.getPortAllocated(), security));
      String recipient = URLEncoder.encode("michał@bücher.example", UTF_8);
      return sendJob("near", "action=mail&property=target=smtp&wait=60s&property=to=" + recipient);
    } finally {
      smtp.stop();
    }
  }

  private static void putForwardTarget(String host, String queue) throws Exception {
    putJson("/queues/" + queue, "{}");
    putJson(
        "/targets/" + queue,
        "{'type': 'forward', 'host': '%s', 'port': %d, 'queue': '%s', 'user': '%s', 'password': '%s'}"
            .formatted(host, server.getBrokerPort(), queue, Server.USER, Server.PASSWORD));
  }

  private static void assertSucceeded(JsonObject job) {
    assertThat(job.getString("state")).as(job::toString).isEqualTo("succeeded");
  }

  private static JsonObject sendJob(String queue, String query) throws Exception {
    return parseJson(callApi("POST", "/queues/" + queue + "/jobs?" + query, PAYLOAD));
  }

  private static void putJson(String path, String json) throws Exception {
    callApi("PUT", path, json.replace('\'', '"').getBytes(UTF_8));
  }

  private static JsonObject getJson(String path) throws Exception {
    return parseJson(getBytes(path));
  }

  private static byte[] getBytes(String path) throws Exception {
    return callApi("GET", path, new byte[0]);
  }

  private static JsonObject parseJson(byte[] bytes) {
    return Json.createReader(new ByteArrayInputStream(bytes)).readObject();
  }

  private static byte[] callApi(String method, String path, byte[] body)
      throws IOException, InterruptedException {
    HttpResponse<byte[]> response =
        client.send(
            HttpRequest.newBuilder(
                    URI.create("https://127.0.0.1:" + server.getHttpPort() + "/waybill/api" + path))
                .header(
                    "Authorization", RestClient.createBasicAuthHeader(Server.USER, Server.PASSWORD))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build(),
            HttpResponse.BodyHandlers.ofByteArray());
    assertThat(response.statusCode()).as(() -> new String(response.body(), UTF_8)).isLessThan(300);
    return response.body();
  }
}
