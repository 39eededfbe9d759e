package io.waybill.account;

import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.net.http.HttpRequest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** Logins and secrets through a lost password and a database outage. */
class AccountPersistenceIT {
  @Test
  void loginsAndSecretsOutliveALostPasswordAndAnOutage() throws Exception {
    try (Postgres postgres = Postgres.start();
        Server server = TestServers.createDedicated().with(postgres);
        Connection database =
            DriverManager.getConnection(postgres.getUrl(), Postgres.USER, postgres.getPassword());
        Statement statement = database.createStatement()) {
      server.start();

      assertLogsInEverywhere(server, new Credentials(Server.USER, Server.PASSWORD));
      new RestClient(server)
          .put(
              "/targets/shop",
              "{\"type\": \"http\", \"url\": \"http://127.0.0.1/\", \"token\": \"s3cret\"}")
          .assertSuccess();
      assertLastAdministratorIsProtected(new RestClient(server));
      Credentials tokenUser = TestUsers.createWithToken(server, "{}");
      Credentials administrator = TestUsers.createWithPassword(server, "{\"*\": [\"administer\"]}");
      new RestClient(server)
          .put(
              "/users/admin",
              "{\"password\": \"soon forgotten\", \"disabled\": true, \"grants\": {}}")
          .assertSuccess();

      server.kill();
      server.with("WAYBILL_TLS", "proxy").start();

      assertThat(
              new RestClient(server)
                  .get("/account")
                  .assertSuccess()
                  .getJson()
                  .getBoolean("administrator"))
          .isTrue();
      assertThat(new RestClient(server).get("/targets/shop").assertSuccess().getText())
          .contains("\"secrets\":[\"token\"]");
      assertThat(readStoredSettings(statement))
          .doesNotContain("s3cret", tokenUser.secret().substring(20), administrator.secret());
      assertProxyForwardsClientAddress(server);

      postgres.crash();
      assertLogsInEverywhere(server, tokenUser);
      assertLogsInEverywhere(server, administrator);
      assertThat(new RestClient(server).put("/users/late", "{}").getStatus()).isEqualTo(503);
    }
  }

  private static void assertLastAdministratorIsProtected(RestClient rest) {
    rest.put("/users/robot", "{\"grants\": {\"*\": [\"administer\"]}}").assertSuccess();
    for (String change :
        new String[] {"{\"disabled\": true}", "{\"grants\": {}}", "{\"password\": \"\"}"}) {
      assertThat(rest.put("/users/admin", change).getStatus()).as(change).isEqualTo(409);
    }
    assertThat(rest.delete("/users/admin").getText()).contains("no administrator");
  }

  private static void assertProxyForwardsClientAddress(Server server) throws Exception {
    var login =
        HttpRequest.newBuilder(server.resolveUri("/waybill/login"))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .header("X-Forwarded-For", "192.0.2.1, 192.0.2.2");
    RestClient.send(login.POST(ofString("user=admin&password=wrong")));
    RestResponse accepted =
        RestClient.send(login.POST(ofString("user=admin&password=" + Server.PASSWORD)));

    assertThat(server.getDataDirectory().resolve("log/server.log"))
        .content()
        .contains("wrong login came from 192.0.2.2");
    assertThat(accepted.getHeader("Set-Cookie")).containsIgnoringCase("; secure");
  }

  private static String readStoredSettings(Statement statement) throws SQLException {
    try (ResultSet resultSet =
        statement.executeQuery(
            "select string_agg(settings, '') from (select settings from target union select description from user_account) t")) {
      resultSet.next();
      return resultSet.getString(1);
    }
  }

  private static void assertLogsInEverywhere(Server server, Credentials login) {
    RestClient.send(login.createRequest(server, "/account")).assertSuccess();
    assertThat(new RemoteEjbClient(server, login.name(), login.secret()).getQueues().topics())
        .isEmpty();
    try (var factory = JmsClients.createFactory(server)) {
      factory.createContext(login.name(), login.secret()).close();
    }
  }
}
