package io.waybill.account;

import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Queues;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.testbed.RemoteBeans;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSContext;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One server with TLS, client certificates and an external Elytron domain. */
class SecuredServerIT {
  private static final String ADMIN =
      RestClient.createBasicAuthHeader(Server.USER, Server.PASSWORD);

  @TempDir static Path directory;
  private static Server server;
  private static Path truststore;
  private static SSLContext anonymousContext;
  private static SSLContext clientCertificateContext;

  @BeforeAll
  static void startServer() throws Exception {
    var ann = Certificates.createKeystore(directory.resolve("ann.p12"), "CN=Ann, O=Shop");
    server =
        TestServers.createDedicated()
            .with(
                "WAYBILL_TLS_TRUSTSTORE",
                Certificates.createTruststore(directory.resolve("clients.p12"), ann).toString())
            .with("WAYBILL_TLS_TRUSTSTORE_PASSWORD", Certificates.PASSWORD)
            .with(
                "WAYBILL_JAVA_OPTS",
                "-XX:TieredStopAtLevel=1 -Djavax.net.ssl.trustStore=%s -Djavax.net.ssl.trustStorePassword=%s"
                    .formatted(directory.resolve("server.p12"), Certificates.PASSWORD))
            .with("WAYBILL_ELYTRON_DOMAIN", "Company");
    Files.writeString(
        Files.createDirectories(server.getDataDirectory()).resolve("server.cli"),
        createDomainScript(directory.resolve("staff")));
    server.start();
    truststore =
        Certificates.createTruststore(
            directory.resolve("server.p12"),
            Certificates.readCertificate(server.getDataDirectory().resolve("tls/certificate.pem")));
    anonymousContext = Certificates.createSslContext(truststore, null);
    clientCertificateContext =
        Certificates.createSslContext(truststore, directory.resolve("ann.p12"));
    putAsAdmin("/queues/orders", "{}");
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void everyInterfaceRequiresTls() throws Exception {
    assertThat(server.readOutput()).contains("ready at https://");
    assertThatThrownBy(() -> new RestClient(server).get("/queues"))
        .isInstanceOf(UncheckedIOException.class);
    try (var plaintext = StompConnection.open(server.getBrokerPort(), Duration.ofSeconds(20))) {
      assertThatThrownBy(() -> plaintext.logIn(Server.USER, Server.PASSWORD))
          .hasMessageContaining("CONNECTED frame");
    }

    assertThat(logInOverStomp(anonymousContext, Server.USER, Server.PASSWORD))
        .isEqualTo("CONNECTED");
    Queues remote =
        new RemoteBeans(resolveUri(""), Server.USER, Server.PASSWORD)
            .lookUp("waybill/waybill-ejb/QueuesBean", Queues.class);
    SSLContext defaultContext = SSLContext.getDefault();
    SSLContext.setDefault(anonymousContext);
    try {
      assertThat(remote.topics()).isEmpty();
    } finally {
      SSLContext.setDefault(defaultContext);
    }
  }

  @Test
  void forwardReachesABrokerThatHasTls() throws Exception {
    putAsAdmin("/queues/near", "{}");
    putAsAdmin("/queues/far", "{}");
    putAsAdmin(
        "/targets/self",
        """
        {"type": "forward", "host": "127.0.0.1", "port": %d, "security": "tls", "queue": "far", "user": "admin", "password": "%s"}\
        """
            .formatted(server.getBrokerPort(), Server.PASSWORD));
    var job =
        createRequest("/queues/near/jobs?action=forward&property=target=self&wait=30s", ADMIN);

    assertThat(sendRequest(anonymousContext, job.POST(ofString("x"))).getJson().getString("state"))
        .isEqualTo("succeeded");
  }

  @Test
  void sessionCookieIsForTlsOnlyAndHiddenFromScripts() throws Exception {
    var form =
        HttpRequest.newBuilder(resolveUri("/waybill/login"))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(ofString("user=admin&password=" + Server.PASSWORD));

    assertThat(sendRequest(anonymousContext, form).getHeader("Set-Cookie"))
        .containsIgnoringCase("; secure")
        .contains("HttpOnly", "SameSite=Lax");
  }

  @Test
  void clientCertificateLogsInTheUserThatItNames() throws Exception {
    var account = HttpRequest.newBuilder(resolveUri("/waybill/api/account"));
    assertThat(sendRequest(clientCertificateContext, account).getStatus()).isEqualTo(401);

    putAsAdmin("/users/ann", "{\"grants\": {\"orders\": [\"send\"]}}");

    assertThat(
            sendRequest(clientCertificateContext, account)
                .assertSuccess()
                .getJson()
                .getString("name"))
        .isEqualTo("ann");
    assertThat(sendRequest(anonymousContext, account).getStatus()).isEqualTo(401);
    assertThat(logInOverStomp(clientCertificateContext, null, null)).isEqualTo("CONNECTED");
    assertThat(logInOverStomp(anonymousContext, null, null)).isEqualTo("ERROR");
    String url =
        "%s?sslEnabled=true&trustStorePath=%s&trustStorePassword=%s&keyStorePath=%s&keyStorePassword=%3$s"
            .formatted(
                server.getBrokerUrl(),
                URLEncoder.encode(truststore.toString(), UTF_8),
                Certificates.PASSWORD,
                URLEncoder.encode(directory.resolve("ann.p12").toString(), UTF_8));
    try (var factory = new ActiveMQConnectionFactory(url);
        JMSContext jms = factory.createContext()) {
      jms.createProducer().send(JmsClients.createQueue("orders"), "signed");
    }
    assertThat(sendRequest(anonymousContext, createRequest("/jobs?queue=orders", ADMIN)).getText())
        .contains("\"submitter\":\"ann\"");
  }

  @Test
  void externalDomainChecksThePasswordAndItsRolesAreGroups() throws Exception {
    putAsAdmin("/groups/chiefs", "{\"grants\": {\"*\": [\"administer\"]}}");
    String bob = RestClient.createBasicAuthHeader("Bob", "bobs-password");
    assertThat(logInOverStomp(anonymousContext, "bob", "wrong")).isEqualTo("ERROR");
    assertThat(logInOverStomp(anonymousContext, "bob", "bobs-password")).isEqualTo("CONNECTED");
    assertThat(
            sendRequest(anonymousContext, createRequest("/users/bob", bob))
                .assertSuccess()
                .getText())
        .contains("\"outside\":true", "\"administrator\":true");
    String token =
        "Bearer "
            + sendRequest(
                    anonymousContext, createRequest("/users/bob/tokens", bob).POST(ofString("")))
                .assertSuccess()
                .getJson()
                .getString("token");
    Path identityFile;
    try (Stream<Path> files = Files.walk(directory.resolve("staff"))) {
      identityFile = files.filter(Files::isRegularFile).findAny().orElseThrow();
    }

    Path demoted =
        Files.writeString(
            directory.resolve("demoted"),
            Files.readString(identityFile).replace("Chiefs", "Clerks"));
    Files.move(demoted, identityFile, StandardCopyOption.ATOMIC_MOVE);
    await()
        .atMost(Duration.ofSeconds(10))
        .until(
            () -> sendRequest(anonymousContext, createRequest("/users", token)).getStatus() == 403);

    Files.delete(identityFile);
    await()
        .atMost(Duration.ofSeconds(10))
        .until(() ->
            sendRequest(anonymousContext, createRequest("/account", token)).getStatus() == 401);
  }

  @Test
  void takeClosedOverTlsLeasesNoJob() throws Exception {
    putAsAdmin("/queues/polled", "{\"pull\": true}");
    try (Socket socket =
        anonymousContext.getSocketFactory().createSocket("127.0.0.1", server.getHttpPort())) {
      String take =
          "POST /waybill/api/queues/polled/take?wait=5m HTTP/1.1\r\nHost: localhost\r\nAuthorization: %s\r\n\r\n";
      socket.getOutputStream().write(take.formatted(ADMIN).getBytes(UTF_8));
      // This take lasts long enough for the first one to block and to check its connection.
      assertThat(
              sendRequest(
                      anonymousContext,
                      createRequest("/queues/polled/take?wait=1s", ADMIN).POST(ofString("")))
                  .getStatus())
          .isEqualTo(204);
    }

    sendRequest(
            anonymousContext, createRequest("/queues/polled/jobs", ADMIN).POST(ofString("body")))
        .assertSuccess();

    RestResponse taken =
        sendRequest(
            anonymousContext,
            createRequest("/queues/polled/take?wait=10s", ADMIN).POST(ofString("")));
    assertThat(taken.getStatus()).isEqualTo(200);
    assertThat(taken.getJson().getInt("attempt")).isEqualTo(1);
  }

  @Test
  void storePasswordsAreInNoLogAndNoConfiguration() throws Exception {
    for (String file : List.of("log/server.log", ".server/configuration/standalone.xml")) {
      assertThat(server.getDataDirectory().resolve(file))
          .content()
          .doesNotContain(Certificates.PASSWORD);
    }
  }

  private static String createDomainScript(Path identities) {
    return """
    /subsystem=elytron/filesystem-realm=staff:add(path="%s",encoded=false,levels=0)
    /subsystem=elytron/filesystem-realm=staff:add-identity(identity=bob)
    /subsystem=elytron/filesystem-realm=staff:set-password(identity=bob,clear={password=bobs-password})
    /subsystem=elytron/filesystem-realm=staff:add-identity-attribute(identity=bob,name=Roles,value=[Chiefs])
    /subsystem=elytron/security-domain=Company:add(default-realm=staff,realms=[{realm=staff}],permission-mapper=default-permission-mapper)
    """
        .formatted(identities);
  }

  private static String logInOverStomp(SSLContext tls, String user, String password)
      throws Exception {
    try (Socket socket = tls.getSocketFactory().createSocket("127.0.0.1", server.getBrokerPort())) {
      return StompConnection.open(socket, Duration.ofSeconds(20))
          .tryLogIn(user, password)
          .getCommand();
    }
  }

  private static URI resolveUri(String path) {
    return URI.create("https://127.0.0.1:" + server.getHttpPort() + path);
  }

  private static HttpRequest.Builder createRequest(String path, String authorization) {
    return HttpRequest.newBuilder(resolveUri("/waybill/api" + path))
        .header("Authorization", authorization);
  }

  private static void putAsAdmin(String path, String json) throws Exception {
    sendRequest(anonymousContext, createRequest(path, ADMIN).PUT(ofString(json))).assertSuccess();
  }

  private static RestResponse sendRequest(SSLContext tls, HttpRequest.Builder request)
      throws Exception {
    return new RestResponse(
        HttpClient.newBuilder()
            .sslContext(tls)
            .build()
            .send(request.build(), BodyHandlers.ofByteArray()));
  }
}
