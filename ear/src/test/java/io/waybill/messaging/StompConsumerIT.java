package io.waybill.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Job states, attempt counts and bodies with stomp.py as the consumer. */
class StompConsumerIT extends AbstractMessagingTest {
  @ParameterizedTest
  @ValueSource(strings = {"unrelated:header", "ack:auto"})
  void automaticAcknowledgementIsRejected(String header) throws Exception {
    String queue = createPullQueue();
    sendJobs(queue, 20);
    try (var stomp = new StompPyClient(server)) {
      assertError(
          stomp.sendFrame("SUBSCRIBE", "", "id:1", "destination:" + getAddress(queue), header),
          "client-individual");
      assertThat(stomp.hasMessage()).isFalse();
    }
    history.awaitCount(queue, JobState.WAITING, 20);
  }

  @Test
  void automaticAcknowledgementIsRejectedOnASubscription() throws Exception {
    String subscription = createSubscription(generateName("news"));
    try (var stomp = new StompPyClient(server)) {
      assertError(
          stomp.sendFrame(
              "SUBSCRIBE", "", "id:1", "destination:" + queues.get(subscription).address()),
          "client-individual");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"DISCONNECT", "UNSUBSCRIBE"})
  void orderlyCloseReturnsJobsWithoutAnAttempt(String command) throws Exception {
    String queue = createPullQueue("neverRepeat=true");
    sendJobs(queue, 49);
    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      stomp.receiveMessage();
      history.awaitCount(queue, JobState.RUNNING, 1);
      stomp.sendFrame(command, "", "id:1");
      history.awaitCount(queue, JobState.WAITING, 49);
    }
    assertThat(history.getAllJobs(queue)).flatExtracting(JobRecord::attempts).isEmpty();
  }

  @Test
  void droppedSocketReturnsAllJobsAndCountsOneAttempt() throws Exception {
    String queue = createPullQueue("retryDelay=1h");
    sendJobs(queue, 49);
    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      stomp.receiveMessage();
      history.awaitCount(queue, JobState.RUNNING, 1);
    }
    history.awaitCount(queue, JobState.WAITING, 49);
    assertThat(history.getAllJobs(queue)).flatExtracting(JobRecord::attempts).hasSize(1);

    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      for (int i = 0; i < 49; i++) {
        stomp.acknowledge("ACK", stomp.receiveMessage());
      }
    }
    history.awaitCount(queue, JobState.SUCCEEDED, 49);
  }

  @Test
  void droppedSocketFailsOneJobWhateverTheWindowSize() throws Exception {
    String queue = createPullQueue("maxAttempts=1");
    sendJobs(queue, 100);
    try (StompPyClient stomp = openConsumer(getAddress(queue), "consumer-window-size:-1")) {
      stomp.receiveMessage();
    }
    history.awaitCount(queue, JobState.FAILED, 1);
    history.awaitCount(queue, JobState.WAITING, 99);
  }

  @Test
  void acknowledgementInATransactionIsRejected() throws Exception {
    String queue = createPullQueue();
    JobId id = sendJobs(queue, 1).getFirst();
    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      String ackId = stomp.receiveMessage().getHeader("ack");
      stomp.sendFrame("BEGIN", "", "transaction:1");
      assertError(stomp.sendFrame("ACK", "", "id:" + ackId, "transaction:1"), "transaction header");
    }
    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      stomp.acknowledge("ACK", stomp.receiveMessage());
    }
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts()).hasSize(2);
  }

  @Test
  void selectorAppliesToASubscription() throws Exception {
    String topic = generateName("news");
    String subscription = createSubscription(topic);
    for (String region : List.of("south", "north", "south")) {
      waybill.publish(Job.of(topic, "", region).withProperty("region", region));
    }
    try (StompPyClient stomp =
        openConsumer(queues.get(subscription).address(), "selector:region = 'north'")) {
      StompPyClient.Frame message = stomp.receiveMessage();
      assertThat(message.getBody()).isEqualTo("north");
      stomp.acknowledge("ACK", message);
      history.awaitCount(subscription, JobState.SUCCEEDED, 1);
      history.awaitCount(subscription, JobState.WAITING, 2);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100_000})
  void mapArrivesAsJson(int repeatCount) throws Exception {
    String queue = createPullQueue();
    String name = "Müller".repeat(repeatCount);
    JobId id = waybill.send(Job.of(queue, "", Body.map(Map.of("name", name))));
    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      StompPyClient.Frame message = stomp.receiveMessage();
      assertThat(message.getBody()).isEqualTo("{\"name\":\"%s\"}".formatted(name));
      assertThat(message.getHeader("content-type")).isEqualTo("application/json");
      stomp.acknowledge("ACK", message);
    }
    history.awaitState(id, JobState.SUCCEEDED);
  }

  // The smaller body compresses to a regular message, and the larger one stays a large message.
  @ParameterizedTest
  @ValueSource(ints = {60_000, 400_000})
  void compressedJmsMessagesArriveDecompressed(int randomByteCount) throws Exception {
    String queue = createPullQueue();
    byte[] randomBytes = new byte[randomByteCount];
    new Random(1).nextBytes(randomBytes);
    String text = HexFormat.of().formatHex(randomBytes);
    try (var factory =
            new ActiveMQConnectionFactory(server.getBrokerUrl() + "?compressLargeMessage=true");
        JMSContext jms = factory.createContext(Server.USER, Server.PASSWORD)) {
      jms.createProducer()
          .send(JmsClients.createQueue(queue), text)
          .send(JmsClients.createQueue(queue), text.getBytes(UTF_8));
    }
    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      for (int i = 0; i < 2; i++) {
        StompPyClient.Frame message = stomp.receiveMessage();
        assertThat(message.getBody()).isEqualTo(text);
        stomp.acknowledge("ACK", message);
      }
    }
    history.awaitCount(queue, JobState.SUCCEEDED, 2);
  }

  @Test
  void jobThatExpiresBehindABusyConsumerIsNeverDelivered() throws Exception {
    String queue = createPullQueue();
    sendJobs(queue, 1);
    try (StompPyClient stomp = openConsumer(getAddress(queue))) {
      StompPyClient.Frame first = stomp.receiveMessage();
      JobId expiring =
          waybill.send(Job.of(queue, "", "expiring").withTimeToLive(Duration.ofMillis(300)));
      waybill.send(Job.of(queue, "", "last"));
      assertThat(history.awaitState(expiring, JobState.EXPIRED).attempts()).isEmpty();
      stomp.acknowledge("ACK", first);
      assertThat(stomp.receiveMessage().getBody()).isEqualTo("last");
    }
  }

  @Test
  void webSocketFrameOver64KibBecomesAJob() throws Exception {
    String queue = createPullQueue();
    String text = "x".repeat(1 << 20);
    try (var client =
        StompConnection.openWebSocket(server.getBrokerPort(), Duration.ofMinutes(1))) {
      client.logIn(Server.USER, Server.PASSWORD);
      String headers = "SEND\nreceipt:1\ndestination:" + getAddress(queue) + "\n\n";
      assertThat(client.exchangeFrames(headers + text).getText()).startsWith("RECEIPT");
    }
    assertThat(waybill.receive(queue, TIMEOUT).orElseThrow().body().text()).isEqualTo(text);
  }

  private List<JobId> sendJobs(String queue, int jobCount) {
    return waybill.sendAll(nCopies(jobCount, Job.of(queue, "", "body")));
  }

  private String createSubscription(String topic) {
    queues.putTopic(topic);
    return createQueue("reader@" + topic, "pull=true");
  }

  private StompPyClient openConsumer(String address) throws Exception {
    return openConsumer(address, "unrelated:header");
  }

  private StompPyClient openConsumer(String address, String header) throws Exception {
    var stomp = new StompPyClient(server);
    stomp.subscribe("id:1", "destination:" + address, "ack:client-individual", header);
    return stomp;
  }

  private static void assertError(StompPyClient.Frame frame, String expectedText) {
    assertThat(frame.getCommand()).isEqualTo("ERROR");
    assertThat(frame.getHeader("message")).contains(expectedText);
  }
}
