package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestUsers;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** Tests on the shared server with a {@link PermissionFixture} and their own users. */
abstract class AbstractPermissionTest {
  static final Duration TIMEOUT = Duration.ofSeconds(20);

  final PermissionFixture fixture = new PermissionFixture();
  final Server server = fixture.server;
  final RemoteEjbClient admin = new RemoteEjbClient(server);
  final RestClient rest = new RestClient(server);

  @AfterEach
  void closeFixture() {
    fixture.close();
  }

  /**
   * {@code grants} holds JSON members in single quotes, and may contain the fixture's placeholders.
   */
  Credentials createUser(String grants) {
    return TestUsers.createWithToken(
        server, "{" + fixture.expandPlaceholders(grants).replace('\'', '"') + "}");
  }

  RemoteEjbClient createRemoteClient(Credentials credentials) {
    return new RemoteEjbClient(server, credentials.name(), credentials.secret());
  }

  JMSContext connectJms(Credentials credentials) {
    return JmsClients.createFactory(server).createContext(credentials.name(), credentials.secret());
  }

  RestResponse getAs(Credentials credentials, String path) {
    return RestClient.send(credentials.createRequest(server, fixture.expandPlaceholders(path)));
  }

  static void assertRejected(ThrowingCallable call, String reason) {
    assertThatThrownBy(call).hasMessageContaining(reason);
  }
}
