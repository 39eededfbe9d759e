package io.waybill.account;

import static io.waybill.http.RestFixture.REST;
import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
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
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityException;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Users, groups and tokens through REST, and their logins on every interface. */
class AccountsIT {
  private final Server server = TestServers.getShared();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tokenOrPasswordLogsInEverywhereUnderTheOneName(boolean token) throws IOException {
    String queue = RestFixture.createQueue("{}");
    String grants = "{\"%s\": [\"send\"]}".formatted(queue);
    Credentials user =
        token
            ? TestUsers.createWithToken(server, grants)
            : TestUsers.createWithPassword(server, grants);
    String upperCaseName = user.name().toUpperCase(Locale.ROOT);

    RestClient.send(
            new Credentials(upperCaseName, user.secret())
                .createRequest(server, "/queues/" + queue + "/jobs?action=echo")
                .POST(ofString("http")))
        .assertSuccess();
    new RemoteEjbClient(server, upperCaseName, user.secret())
        .getWaybill()
        .send(Job.of(queue, "echo", "ejb"));
    try (var factory = JmsClients.createFactory(server);
        JMSContext jms = factory.createContext(upperCaseName, user.secret())) {
      jms.createProducer().setProperty("action", "echo").send(JmsClients.createQueue(queue), "jms");
    }
    try (var stomp = StompConnection.open(server.getBrokerPort(), Duration.ofSeconds(20))) {
      assertThat(stomp.tryLogIn(upperCaseName, user.secret()).getCommand()).isEqualTo("CONNECTED");
    }

    await()
        .untilAsserted(() ->
            assertThat(
                    REST.get("/jobs?queue=" + queue)
                        .getJson()
                        .getJsonArray("jobs")
                        .getValuesAs(JsonObject.class))
                .map(job -> job.getString("submitter"))
                .containsExactly(user.name(), user.name(), user.name()));
  }

  @Test
  void bearerTokenNeedsNoUserNameAndIsRejectedAfterExpiry() {
    Credentials user = TestUsers.createWithToken(server, "{}");
    String shortLivedToken =
        REST.post("/users/" + user.name() + "/tokens", "{\"expiresIn\": \"1ms\"}")
            .assertSuccess()
            .getJson()
            .getString("token");

    assertThat(getAccountWithBearerToken(user.secret()).assertSuccess().getJson().getString("name"))
        .isEqualTo(user.name());
    assertThat(getAccountWithBearerToken(user.secret().replaceFirst(".$", "x")).getStatus())
        .isEqualTo(401);
    await().until(() -> getAccountWithBearerToken(shortLivedToken).getStatus() == 401);
  }

  @Test
  void tokenIsRejectedForAnotherUserName() {
    String token = TestUsers.createWithToken(server, "{}").secret();

    assertThat(
            RestClient.send(new Credentials(Server.USER, token).createRequest(server, "/account"))
                .getStatus())
        .isEqualTo(401);
    try (var factory = JmsClients.createFactory(server)) {
      assertThatThrownBy(() -> factory.createConnection(Server.USER, token))
          .isInstanceOf(JMSSecurityException.class);
    }
    assertThatThrownBy(() -> new RemoteEjbClient(server, Server.USER, token).getQueues().list())
        .hasStackTraceContaining("Authentication failed");
  }

  @Test
  void groupGivesItsRightsToItsMembersUntilItIsDeleted() {
    Credentials user = TestUsers.createWithToken(server, "{}");
    String group = TestUsers.generateName();
    assertThat(RestClient.send(user.createRequest(server, "/users")).getStatus()).isEqualTo(403);

    REST.put("/groups/" + group, "{\"grants\": {\" * \": [\"Administer\"]}}").assertSuccess();
    REST.put("/users/" + user.name(), "{\"groups\": [\"%s\"]}".formatted(group)).assertSuccess();
    assertThat(
            RestClient.send(user.createRequest(server, "/groups/" + group))
                .assertSuccess()
                .getText())
        .contains(user.name());

    REST.delete("/groups/" + group).assertSuccess();
    assertThat(RestClient.send(user.createRequest(server, "/users")).getStatus()).isEqualTo(403);
    assertThat(REST.get("/users/" + user.name()).getJson().getJsonArray("groups")).isEmpty();
  }

  @Test
  void userManagesItsOwnPasswordAndTokensButNotItsRights() {
    Credentials user = TestUsers.createWithPassword(server, "{}");
    String tokens = "/users/" + user.name() + "/tokens";
    String change = "{\"current\": \"%s\", \"password\": \"another password\"}";
    var byToken =
        new Credentials(
            user.name(),
            RestClient.send(user.createRequest(server, tokens).POST(noBody()))
                .assertSuccess()
                .getJson()
                .getString("token"));

    assertThat(RestClient.send(byToken.createRequest(server, tokens).POST(noBody())).getStatus())
        .isEqualTo(403);
    assertThat(
            RestClient.send(user.createRequest(server, "/users/admin/tokens").POST(noBody()))
                .getStatus())
        .isEqualTo(403);
    assertThat(
            RestClient.send(user.createRequest(server, "/users/" + user.name()).PUT(ofString("{}")))
                .getStatus())
        .isEqualTo(403);
    assertThat(
            RestClient.send(
                    byToken
                        .createRequest(server, "/account/password")
                        .PUT(ofString(change.formatted(byToken.secret()))))
                .getStatus())
        .isEqualTo(400);

    RestClient.send(
            user.createRequest(server, "/account/password")
                .PUT(ofString(change.formatted(user.secret()))))
        .assertSuccess();
    assertThat(RestClient.send(user.createRequest(server, "/account")).getStatus()).isEqualTo(401);
    RestClient.send(
            new Credentials(user.name(), "another password").createRequest(server, "/account"))
        .assertSuccess();
  }

  @Test
  void secretsAreInNoResponseAndNoLog() throws IOException {
    Credentials user = TestUsers.createWithPassword(server, "{}");
    String token = TestUsers.createToken(server, user.name()).getString("token");
    RestClient.send(new Credentials(user.secret(), token + "0").createRequest(server, "/account"));

    assertThat(
            REST.get("/users").assertSuccess().getText()
                + Files.readString(server.getDataDirectory().resolve("log/server.log")))
        .contains(user.name())
        .doesNotContain(user.secret(), token.substring(20), "$2a$", Server.PASSWORD);
  }

  @Test
  void failedLoginsAreThrottledAndTheCorrectPasswordStillWorks() {
    Credentials user = TestUsers.createWithPassword(server, "{}");
    long start = System.nanoTime();

    for (int attempt = 0; attempt < 12; attempt++) {
      assertThat(
              RestClient.send(
                      new Credentials(user.name(), "guess " + attempt)
                          .createRequest(server, "/account"))
                  .getStatus())
          .isEqualTo(401);
    }
    RestClient.send(user.createRequest(server, "/account")).assertSuccess();

    assertThat(System.nanoTime() - start).isGreaterThan(3_000_000_000L);
  }

  @Test
  void brokerReceivesAnAccountSnapshotInALargeMessage() {
    String grants =
        IntStream.range(0, 100)
            .mapToObj(n -> "\"%s%d\": [\"send\"]".formatted("q".repeat(230), n))
            .collect(Collectors.joining(",", "{", "}"));
    var users =
        IntStream.range(0, 6).mapToObj(n -> TestUsers.createWithToken(server, grants)).toList();

    assertThat(server.getDataDirectory().resolve("store/activemq/bindings/waybill-roster"))
        .content(StandardCharsets.ISO_8859_1)
        .hasSizeGreaterThan(128 << 10)
        .contains(users.get(5).name());
    users.forEach(user -> REST.delete("/users/" + user.name()).assertSuccess());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          local | {} | not a valid name
          ann | {"password": "short"} | password: use from 8
          ann | {"pasword": "long enough"} | not a field
          ann | {"groups": ["no-such"]} | no group no-such
          ann | {"groups": "admin"} | JSON array
          ann | {"grants": {"orders": ["read"]}} | not a right
          ann | {"grants": {"orders.#": ["send"]}} | not the name of a queue
          ann | {"grants": {"*a*b*c*": ["send"]}} | up to 3
          """)
  void invalidUserIsRejectedWithTheCause(String name, String fields, String cause) {
    RestResponse response = REST.put("/users/" + name, fields);

    assertThat(response.getStatus()).isEqualTo(400);
    assertThat(response.getJson().getString("detail")).contains(cause);
    assertThat(REST.get("/users/" + name).getStatus()).isEqualTo(404);
  }

  private RestResponse getAccountWithBearerToken(String token) {
    return RestClient.send(
        HttpRequest.newBuilder(server.resolveUri("/waybill/api/account"))
            .header("Authorization", "Bearer " + token));
  }
}
