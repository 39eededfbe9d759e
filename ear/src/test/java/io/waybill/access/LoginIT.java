package io.waybill.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Queue;
import java.net.http.HttpRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every interface requires the admin's credentials. */
class LoginIT {
  private final Server server = TestServers.getShared();

  @Test
  void restRequiresAuthentication() {
    var queues = HttpRequest.newBuilder(server.resolveUri("/waybill/api/queues"));
    assertThat(RestClient.send(queues).getStatus()).isEqualTo(401);
    assertThat(
            RestClient.send(
                    queues.header(
                        "Authorization", RestClient.createBasicAuthHeader(Server.USER, "wrong")))
                .getStatus())
        .isEqualTo(401);
    assertThat(new RestClient(server).get("/queues").getStatus()).isEqualTo(200);
  }

  @Test
  void pagesRedirectAnAnonymousUserToTheLogin() {
    RestResponse response =
        RestClient.send(
            HttpRequest.newBuilder(server.resolveUri("/waybill/")).header("Accept", "text/html"));
    assertThat(response.getStatus()).isBetween(302, 303);
    assertThat(response.getHeader("Location")).contains("login");
  }

  @ParameterizedTest
  @CsvSource({",", "admin,wrong", "ACTIVEMQ.CLUSTER.ADMIN.USER,CHANGE ME!!"})
  void brokerRequiresAuthentication(String user, String password) {
    try (var factory = JmsClients.createFactory(server)) {
      assertThatThrownBy(() -> factory.createConnection(user, password))
          .hasMessageFindingMatch("Unable to (validate|authenticate)");
    }
  }

  @ParameterizedTest
  @CsvSource({",", "admin,wrong"})
  void remoteBeansRequireAuthentication(String user, String password) {
    assertThatThrownBy(() -> new RemoteEjbClient(server, user, password).getQueues().list())
        .hasStackTraceContaining("Authentication failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"waybill.ledger", "activemq.management"})
  void evenTheAdminCannotReachInternalAddresses(String address) {
    try (JMSContext jms = JmsClients.connect(server)) {
      Queue queue = jms.createQueue(address);
      assertThatThrownBy(() -> jms.createProducer().send(queue, "x"))
          .isInstanceOf(JMSSecurityRuntimeException.class);
    }
  }

  @Test
  void adminMayUseReplyQueuesOfItsOwn() {
    try (JMSContext jms = JmsClients.connect(server)) {
      for (Queue replies :
          new Queue[] {jms.createTemporaryQueue(), jms.createQueue("shop.replies")}) {
        try (var consumer = jms.createConsumer(replies)) {
          jms.createProducer().send(replies, "mine");
          assertThat(consumer.receiveBody(String.class, 10_000)).isEqualTo("mine");
        }
      }
    }
  }
}
