package io.waybill.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.testbed.Server;
import java.net.http.HttpRequest;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.junit.jupiter.api.Test;

/** An application in the server's default security domain. */
class ApplicationSecurityDomainIT {
  private static final String WEB_XML =
      """
      <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
        <security-constraint>
          <web-resource-collection>
            <web-resource-name>all</web-resource-name><url-pattern>/*</url-pattern>
          </web-resource-collection>
          <auth-constraint><role-name>admin</role-name></auth-constraint>
        </security-constraint>
        <login-config><auth-method>BASIC</auth-method></login-config>
      </web-app>\
      """;

  private final Server server = TestServers.getShared();

  @Test
  void applicationUsesWaybillUsersAndTheirGroupsAsRoles() {
    TestArchives.deploy(
        server,
        TestArchives.createWar("guarded")
            .setWebXML(new StringAsset(WEB_XML))
            .addAsWebResource(new StringAsset("hello"), "index.html"));
    TestUsers.Credentials other = TestUsers.createWithToken(server, "{}");

    assertThat(getStatusAs(Server.USER, Server.PASSWORD)).isEqualTo(200);
    assertThat(getStatusAs(Server.USER, "wrong")).isEqualTo(401);
    assertThat(getStatusAs(other.name(), other.secret())).isEqualTo(403);
    server.undeploy("guarded.war");
  }

  private int getStatusAs(String user, String password) {
    return RestClient.send(
            HttpRequest.newBuilder(server.resolveUri("/guarded/"))
                .header("Authorization", RestClient.createBasicAuthHeader(user, password)))
        .getStatus();
  }
}
