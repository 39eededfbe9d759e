package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.JmsClients;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.List;

/** The rows for JMS and STOMP. */
final class BrokerOperations {
  private static final String QUEUE = "destination:jms.queue.waybill.{queue}";
  private static final String TOPIC = "destination:jms.topic.waybill.{topic}";

  private interface JmsAction {
    void run(JMSContext jms, PermissionFixture fixture) throws JMSException;
  }

  private BrokerOperations() {}

  static List<Operation> createOperations() {
    return List.of(
        createJmsOperation(
            "send", "send", (jms, fixture) -> jms.createProducer().send(getQueue(fixture), "x")),
        createJmsOperation(
            "publish",
            "send",
            (jms, fixture) ->
                jms.createProducer()
                    .send(JmsClients.createTopic(fixture.getResource("topic")), "x")),
        createJmsOperation(
            "consume", "consume", (jms, fixture) -> jms.createConsumer(getQueue(fixture))),
        createJmsOperation(
            "browse",
            "view-bodies",
            (jms, fixture) -> jms.createBrowser(getQueue(fixture)).getEnumeration()),
        createJmsOperation(
            "listen",
            "consume",
            (jms, fixture) ->
                jms.createConsumer(JmsClients.createTopic(fixture.getResource("topic")))),
        createJmsOperation(
            "subscribe durably",
            "consume",
            (jms, fixture) -> {
              jms.createSharedDurableConsumer(
                      JmsClients.createTopic(fixture.getResource("topic")),
                      fixture.getResource("new"))
                  .close();
              jms.unsubscribe(fixture.getResource("new"));
            }),
        createJmsOperation(
            "consume a subscription",
            "consume",
            (jms, fixture) ->
                jms.createConsumer(
                    JmsClients.createTopic(fixture.expandPlaceholders("{topic}::{subscription}")))),
        createStompOperation("send", "SEND", QUEUE),
        createStompOperation("send", "SEND", TOPIC),
        createStompOperation("consume", "SUBSCRIBE", QUEUE, "id:1\nack:client-individual"),
        createStompOperation("consume", "SUBSCRIBE", TOPIC, "id:1"),
        createStompOperation(
            "consume", "SUBSCRIBE", TOPIC + "\\c\\c{subscription}", "id:1\nack:client-individual"));
  }

  private static Queue getQueue(PermissionFixture fixture) {
    return JmsClients.createQueue(fixture.getResource("queue"));
  }

  private static Operation createJmsOperation(
      String title, String requiredRights, JmsAction action) {
    return new Operation(
        "JMS " + title,
        "JMS",
        requiredRights,
        (fixture, credentials) -> {
          try (JMSContext jms = connect(fixture, credentials)) {
            action.run(jms, fixture);
            return true;
          } catch (JMSException | JMSRuntimeException e) {
            assertThat(e)
                .hasMessageFindingMatch(credentials == null ? "Unable to validate" : "permission");
            return false;
          }
        });
  }

  private static JMSContext connect(PermissionFixture fixture, Credentials credentials) {
    var factory = JmsClients.createFactory(fixture.server);
    return credentials == null
        ? factory.createContext()
        : factory.createContext(credentials.name(), credentials.secret());
  }

  private static Operation createStompOperation(
      String requiredRights, String command, String... headers) {
    String lines = String.join("\n", headers);
    return new Operation(
        "STOMP " + command + " " + headers[0],
        "STOMP",
        requiredRights,
        (fixture, credentials) -> {
          String frame = command + "\n" + fixture.expandPlaceholders(lines) + "\nreceipt:1\n\n";
          try (var stomp =
              StompConnection.open(fixture.server.getBrokerPort(), Duration.ofSeconds(20))) {
            StompConnection.Frame loginResponse =
                credentials == null
                    ? stomp.tryLogIn(null, null)
                    : stomp.tryLogIn(credentials.name(), credentials.secret());
            return !loginResponse.getCommand().equals("ERROR")
                && !stomp.exchangeFrames(frame).getCommand().equals("ERROR");
          }
        });
  }
}
