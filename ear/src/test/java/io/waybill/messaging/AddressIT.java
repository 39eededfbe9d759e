package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestUsers;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.junit.jupiter.api.Test;

/** Sends and consumers of stock clients at correct and incorrect addresses. */
class AddressIT extends AbstractMessagingTest {
  private static final long TIMEOUT_MILLIS = 20_000;

  @Test
  void missingQueueOrTopicIsRejectedByName() {
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThatThrownBy(() -> jms.createQueue("jms.queue.waybill.no-such-queue"))
          .isInstanceOf(InvalidDestinationRuntimeException.class)
          .hasMessageContaining("no queue or topic at jms.queue.waybill.no-such-queue.");
      assertThatThrownBy(() -> jms.createTopic("jms.topic.waybill.no-such-topic"))
          .hasMessageContaining("no queue or topic at jms.topic.waybill.no-such-topic.");
    }
  }

  @Test
  void incorrectAddressIsRejectedWithTheCorrectOne() throws Exception {
    String queue = createPullQueue();
    String suggestion = "Use the address " + getAddress(queue);
    try (JMSContext jms = JmsClients.connect(server)) {
      for (String incorrect :
          List.of(
              queue,
              "/queue/" + queue,
              "jms.queue." + queue,
              "jms/queue/" + queue,
              "/queue/" + getAddress(queue),
              getAddress(queue.toUpperCase(Locale.ROOT)),
              "JMS.Queue.Waybill." + queue,
              "jms.topic.waybill." + queue)) {
        assertThatThrownBy(() -> jms.createProducer().send(jms.createQueue(incorrect), "x"))
            .hasMessageContaining(suggestion);
        assertThatThrownBy(() -> jms.createConsumer(jms.createQueue(incorrect)))
            .hasMessageContaining(suggestion);
        for (String command : List.of("SEND", "SUBSCRIBE")) {
          String frame = command + "\nid:1\nack:client-individual\ndestination:" + incorrect;
          assertThat(exchangeStompFrames(frame).getFirst())
              .startsWith("ERROR")
              .contains("message:Waybill refuses")
              .endsWith(suggestion);
        }
      }
      assertThatThrownBy(() ->
              jms.createProducer()
                  .setJMSReplyTo(jms.createQueue(queue))
                  .send(JmsClients.createQueue(queue), "x"))
          .hasMessageContaining(suggestion);
      jms.createProducer().send(jms.createQueue(getAddress(queue)), "accepted");
    }
    awaitSingleJob(queue, JobState.WAITING);
  }

  @Test
  void sendToAnAddressThatNoJobNamesIsRejected() throws Exception {
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = new StompPyClient(server)) {
      assertThatThrownBy(() ->
              jms.createProducer().setJMSCorrelationID("1").send(jms.createQueue("ordrs"), "x"))
          .hasMessageContaining("no queue or topic at ordrs");
      assertThat(stomp.sendFrame("SEND", "x", "destination:/queue/ordrs").getBody())
          .contains("no queue or topic at /queue/ordrs", "jms.queue.waybill.NAME");
    }
  }

  @Test
  void rejectedFrameFailsItsStompTransaction() throws Exception {
    String queue = createPullQueue();
    List<String> responses =
        exchangeStompFrames(
            "BEGIN\ntransaction:t",
            "SEND\ntransaction:t\ndestination:" + getAddress(queue),
            "SEND\ntransaction:t\ndestination:" + queue,
            "COMMIT\ntransaction:t");
    assertThat(responses)
        .extracting(frame -> frame.lines().findFirst().orElseThrow())
        .containsExactly("RECEIPT", "RECEIPT", "ERROR", "ERROR");
    assertThat(history.getAllJobs(queue)).isEmpty();
  }

  @Test
  void consumerRepliesToANamedQueueBeforeItsCallerReadsIt() throws Exception {
    String queue = createPullQueue();
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      Queue replies = jms.createQueue(generateName("caller") + ".inbox");
      jms.createProducer().setJMSReplyTo(replies).send(JmsClients.createQueue(queue), "request");
      jms.commit();
      Message job = jms.createConsumer(JmsClients.createQueue(queue)).receive(TIMEOUT_MILLIS);
      jms.createProducer().send(job.getJMSReplyTo(), "reply");
      jms.commit();

      assertThat(jms.createConsumer(replies).receiveBody(String.class, TIMEOUT_MILLIS))
          .isEqualTo("reply");
      jms.commit();
    }
  }

  @Test
  void stompConsumerRepliesToTheDeliveredReplyToHeader() throws Exception {
    String queue = createPullQueue();
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = new StompPyClient(server)) {
      stomp.subscribe("id:1", "destination:" + getAddress(queue), "ack:client-individual");
      var outcome =
          waybill.requestAsync(Job.of(queue, "work", "x").withCorrelationId("1"), TIMEOUT);
      replyToNextJob(stomp);
      assertThat(outcome.get().as(String.class)).isEqualTo("reply");

      for (Queue replies :
          List.of(jms.createTemporaryQueue(), jms.createQueue(generateName("caller")))) {
        jms.createProducer().setJMSReplyTo(replies).send(JmsClients.createQueue(queue), "x");
        replyToNextJob(stomp);
        assertThat(jms.createConsumer(replies).receiveBody(String.class, TIMEOUT_MILLIS))
            .isEqualTo("reply");
      }
      assertThat(
              stomp
                  .sendFrame("SEND", "late", "destination:queue://waybill.reply.stopped-server")
                  .getCommand())
          .isEqualTo("RECEIPT");
    }
  }

  private static void replyToNextJob(StompPyClient stomp) throws InterruptedException {
    StompPyClient.Frame job = stomp.receiveMessage();
    stomp.send("reply", "destination:" + job.getHeader("reply-to"), "correlation-id:1");
    stomp.acknowledge("ACK", job);
  }

  @Test
  void consumerOnABareNameIsDisconnectedWhenThatQueueIsCreated() throws Exception {
    String name = generateName("early");
    var failure = new CompletableFuture<JMSException>();
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.setExceptionListener(failure::complete);
      jms.createConsumer(jms.createQueue(name));
      createQueue(name, "pull=true");

      assertThat(failure).succeedsWithin(TIMEOUT);
    }
  }

  @Test
  void invalidNumericStompHeaderIsRejectedByName() throws Exception {
    String queue = createPullQueue();
    String send = "SEND\ndestination:" + getAddress(queue);
    List<String> responses =
        exchangeStompFrames(
            send + "\npriority:high", send + "\nexpires:soon", send + "\npriority: 7");

    assertThat(responses.get(0))
        .startsWith("ERROR")
        .contains("priority", "high is not between 0 and 9");
    assertThat(responses.get(1)).startsWith("ERROR").contains("expires", "soon is not a number");
    assertThat(awaitSingleJob(queue, JobState.WAITING).priority()).isEqualTo(7);
  }

  @Test
  void relayedJobsInheritNoIdempotencyKey() throws Exception {
    String source = createPullQueue();
    String target = createPullQueue();
    JobId parent = waybill.send(Job.of(source, "split", "x").withIdempotencyKey("order-1"));
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      Message job = jms.createConsumer(JmsClients.createQueue(source)).receive(TIMEOUT_MILLIS);
      for (String key : List.of(job.getStringProperty("idempotencyKey"), "relay-key")) {
        for (int i = 0; i < 3; i++) {
          jms.createProducer()
              .setProperty("waybillId", job.getStringProperty("waybillId"))
              .setProperty("idempotencyKey", key)
              .setProperty("subscription", "premium")
              .send(JmsClients.createQueue(target), "part");
        }
      }
      jms.commit();
    }
    history.awaitCount(target, JobState.WAITING, 4);
    assertThat(history.getAllJobs(target))
        .allMatch(job ->
            parent.equals(job.parent()) && "premium".equals(job.properties().get("subscription")))
        .extracting(job -> job.properties().get("idempotencyKey"))
        .containsExactlyInAnyOrder(null, null, null, "relay-key");
  }

  @Test
  void stompRelayPassesOnNoDeliveryHeader() throws Exception {
    String source = createPullQueue();
    String target = createPullQueue();
    waybill.send(
        Job.of(source, "split", "x").withIdempotencyKey("order-1").withProperty("region", "EU"));
    try (var stomp = new StompPyClient(server)) {
      stomp.subscribe("id:1", "destination:" + getAddress(source), "ack:client-individual");
      StompPyClient.Frame job = stomp.receiveMessage();
      String[] headers =
          job.json().getJsonObject("headers").keySet().stream()
              .filter(name -> !name.equals("content-length"))
              .map(name ->
                  name
                      + ":"
                      + (name.equals("destination") ? getAddress(target) : job.getHeader(name)))
              .toArray(String[]::new);
      for (int i = 0; i < 3; i++) {
        stomp.send("part", headers);
      }
      stomp.acknowledge("ACK", job);
    }
    history.awaitCount(target, JobState.WAITING, 3);
    assertThat(history.getAllJobs(target))
        .allSatisfy(job ->
            assertThat(job.properties())
                .containsEntry("region", "EU")
                .doesNotContainKeys("idempotencyKey", "ack", "message-id", "subscription"));
  }

  @Test
  void rejectedNonPersistentSendIsReportedToOperators() {
    String queue = createPullQueue();
    var rest = new RestClient(server);
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThatThrownBy(() ->
              jms.createProducer()
                  .setProperty("afterJob", "blocking")
                  .send(JmsClients.createQueue(queue), "x"))
          .hasMessageContaining("afterJob");
      jms.createProducer()
          .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
          .send(JmsClients.createQueue(queue), jms.createObjectMessage("x"));
    }
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() -> {
          assertThat(
                  rest.get("/health").getJson().getJsonArray("warnings").stream()
                      .map(Object::toString)
                      .filter(warning -> warning.contains(queue)))
              .singleElement()
              .asString()
              .contains("Rejected sends: 1 from admin to " + getAddress(queue), "ObjectMessage");
          assertThat(rest.get("/audit?action=reject-send").getText())
              .contains(getAddress(queue), "ObjectMessage");
          assertThat(rest.get("/metrics").getText())
              .containsPattern("waybill_sends_rejected_total [1-9]");
        });
  }

  @Test
  void strayMessagesAreReportedUntilTheyAreConsumed() {
    String name = generateName("stray");
    var rest = new RestClient(server);
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.createProducer().setJMSCorrelationID("1").send(jms.createQueue(name), "kept");
      createQueue(name, "pull=true");
      await()
          .atMost(TIMEOUT)
          .untilAsserted(() -> {
            assertThat(rest.get("/health").getText())
                .contains("Stray messages: 1 in the broker queue " + name);
            assertThat(rest.get("/metrics").getText())
                .containsPattern("waybill_stray_messages [1-9]");
          });

      JMSConsumer consumer = jms.createConsumer(jms.createQueue(name + "::" + name));
      jms.createProducer().send(JmsClients.createQueue(name), consumer.receive(TIMEOUT_MILLIS));
    }
    assertThat(waybill.receive(name, TIMEOUT).orElseThrow().body().text()).isEqualTo("kept");
    await().atMost(TIMEOUT).until(() -> !rest.get("/health").getText().contains(name));
  }

  @Test
  void queryDisclosesOnlyWhatTheLoginHasARightOn() throws Exception {
    String hidden = createPullQueue();
    String sendOnly = createPullQueue();
    String viewable = createPullQueue();
    String subscription = createQueue("audit@" + generateName("topic"), "pull=true");
    for (String queue : List.of(hidden, sendOnly, viewable)) {
      waybill.send(Job.of(queue, "work", "x"));
    }
    Credentials login =
        TestUsers.createWithToken(
            server, "{\"%s\": [\"send\"], \"%s\": [\"view\"]}".formatted(sendOnly, viewable));
    try (var locator = ActiveMQClient.createServerLocator(server.getBrokerUrl());
        var factory = locator.createSessionFactory();
        ClientSession session =
            factory.createSession(login.name(), login.secret(), false, true, true, false, 0)) {
      for (String queue : List.of(hidden, "no-such-queue")) {
        var name = SimpleString.of(getAddress(queue));
        assertThatThrownBy(() -> session.queueQuery(name))
            .isInstanceOf(ActiveMQSecurityException.class);
        assertThatThrownBy(() -> session.addressQuery(name))
            .isInstanceOf(ActiveMQSecurityException.class);
        assertThatThrownBy(() -> session.createConsumer(name))
            .isInstanceOf(ActiveMQSecurityException.class);
      }
      assertThat(session.queueQuery(SimpleString.of(subscription)).isExists()).isFalse();
      assertThat(session.addressQuery(SimpleString.of("jms.queue.#")).getQueueNames())
          .doesNotContain(SimpleString.of(getAddress(hidden)));
      assertThatThrownBy(() -> session.addressQuery(SimpleString.of("/queue/waybill." + hidden)))
          .hasMessageNotContaining(getAddress(hidden));
      assertThat(session.queueQuery(SimpleString.of(getAddress(sendOnly))).isExists()).isTrue();
      assertThat(session.queueQuery(SimpleString.of(getAddress(sendOnly))).getMessageCount())
          .isZero();
      assertThat(session.queueQuery(SimpleString.of(getAddress(viewable))).getMessageCount())
          .isOne();
    }
  }

  /**
   * Pipelines frames over STOMP 1.1, which stays connected after an ERROR, and returns each
   * response.
   */
  private List<String> exchangeStompFrames(String... frames) throws IOException {
    try (var stomp =
        StompConnection.open(server.getBrokerPort(), Duration.ofMillis(TIMEOUT_MILLIS))) {
      stomp.writeFrame(StompConnection.formatConnectFrame("1.1", Server.USER, Server.PASSWORD));
      stomp.readFrame("CONNECTED");
      String receiptHeader = "\nreceipt:1\n\n";
      stomp.writeFrame(String.join(receiptHeader + '\0', frames) + receiptHeader);
      List<String> responses = new ArrayList<>();
      while (responses.size() < frames.length) {
        responses.add(stomp.readFrame().getText());
      }
      return responses;
    }
  }
}
