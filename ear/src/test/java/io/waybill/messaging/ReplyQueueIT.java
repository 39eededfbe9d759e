package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Round trips of plain JMS and STOMP clients, which create their own reply queues. */
class ReplyQueueIT extends AbstractMessagingTest {
  @Test
  void jmsCallerGetsItsReplyOnATemporaryQueue() throws Exception {
    try (JMSContext jms = JmsClients.connect(server)) {
      Queue replies = jms.createTemporaryQueue();
      jms.createProducer()
          .setProperty("action", "quote")
          .setJMSReplyTo(replies)
          .setTimeToLive(20_000)
          .send(jms.createQueue("jms.queue.waybill.quotes"), "tea");
      Message reply = jms.createConsumer(replies).receive(20_000);

      assertThat(reply.getBody(String.class)).isEqualTo("tea costs 3");
      assertThat(reply.getStringProperty("state")).isEqualTo("succeeded");
    }
  }

  @Test
  void failureIsCorrelatedByTheRequestsMessageId() throws Exception {
    try (JMSContext jms = JmsClients.connect(server)) {
      Queue replies = jms.createTemporaryQueue();
      Message request = jms.createMessage();
      jms.createProducer()
          .setProperty("action", "give-up")
          .setJMSReplyTo(replies)
          .send(JmsClients.createQueue(createWorkerQueue()), request);
      Message reply = jms.createConsumer(replies).receive(TIMEOUT.toMillis());
      assertThat(reply.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
      assertThat(reply.getStringProperty("state")).isEqualTo("failed");
      assertThat(reply.getStringProperty("error")).contains("out of stock");
    }
  }

  @Test
  void jobSucceedsThoughItsTemporaryReplyQueueIsGone() {
    String queue = createWorkerQueue();
    queues.pause(queue);
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.createProducer()
          .setJMSReplyTo(jms.createTemporaryQueue())
          .send(JmsClients.createQueue(queue), "hi");
    }
    queues.resume(queue);
    assertThat(awaitSingleJob(queue, JobState.SUCCEEDED).attempts()).hasSize(1);
  }

  @Test
  void fiftyCallersEachGetTheirOwnReplyBehindTenThousandAbandonedOnes() throws Exception {
    String queue = createWorkerQueue();
    ExecutorService threads = Executors.newFixedThreadPool(50);
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      Queue replies = jms.createQueue(generateName("replies"));
      JMSProducer abandoned = jms.createProducer().setTimeToLive(60_000);
      for (int i = 0; i < 10_000; i++) {
        abandoned.setJMSCorrelationID("gone-" + i).send(replies, "abandoned");
      }
      jms.commit();
      List<Callable<String>> callers = new ArrayList<>();
      for (int i = 0; i < 50; i++) {
        String name = "caller-" + i;
        callers.add(() ->
            sendAndReceiveReply(
                jms.createContext(JMSContext.AUTO_ACKNOWLEDGE), queue, replies, name));
      }
      List<Future<String>> replyFutures = threads.invokeAll(callers, 20, TimeUnit.SECONDS);
      for (int i = 0; i < 50; i++) {
        assertThat(replyFutures.get(i).get()).isEqualTo("caller-" + i);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static String sendAndReceiveReply(
      JMSContext jms, String queue, Queue replies, String name) {
    try (jms) {
      jms.createProducer()
          .setJMSReplyTo(replies)
          .setJMSCorrelationID(name)
          .send(JmsClients.createQueue(queue), name);
      return jms.createConsumer(replies, "JMSCorrelationID = '" + name + "'")
          .receiveBody(String.class, TIMEOUT.toMillis());
    }
  }

  @Test
  void abandonedReplyExpires() {
    try (JMSContext jms = JmsClients.connect(server)) {
      Queue replies = jms.createQueue(generateName("replies"));
      jms.createProducer()
          .setJMSReplyTo(replies)
          .send(JmsClients.createQueue(createWorkerQueue("replyTtl=2s")), "hi");
      QueueBrowser browser = jms.createBrowser(replies);
      await().until(() -> browser.getEnumeration().hasMoreElements());
      await()
          .atMost(Duration.ofSeconds(5))
          .until(() -> !browser.getEnumeration().hasMoreElements());
    }
  }

  @Test
  void stompCallerGetsItsReplyAtItsOwnAddress() throws Exception {
    assertThat(StompPyClient.runScript(server, "request.py")).contains("succeeded tea costs 3");
  }

  @Test
  void stompCallerCollectsItsReplyFromASharedQueueLater() throws Exception {
    String queue = createWorkerQueue();
    String replies = generateName("replies");
    try (var stomp = new StompPyClient(server)) {
      for (String name : List.of("theirs", "mine")) {
        stomp.send(
            name,
            "destination:" + getAddress(queue),
            "reply-to:" + replies,
            "correlation-id:" + name);
      }
      history.awaitCount(queue, JobState.SUCCEEDED, 2);
      stomp.subscribe(
          "id:1",
          "destination:" + replies,
          "subscription-type:ANYCAST",
          "selector:JMSCorrelationID = 'mine'");
      StompPyClient.Frame reply = stomp.receiveMessage();
      assertThat(reply.getBody()).isEqualTo("mine");
      assertThat(reply.getHeader("correlation-id")).isEqualTo("mine");
    }
  }
}
