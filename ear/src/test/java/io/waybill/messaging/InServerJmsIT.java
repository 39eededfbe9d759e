package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.Queues;
import io.waybill.Received;
import io.waybill.Waybill;
import io.waybill.harness.TestArchives;
import jakarta.inject.Inject;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.transaction.RollbackException;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs inside a user's WAR, on WildFly's connection factory, which prefixes every name. */
@ExtendWith(ArquillianExtension.class)
class InServerJmsIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  @Inject JMSContext jms;
  @Inject Waybill waybill;
  @Inject Queues queues;
  @Inject UserTransaction transaction;

  @Deployment
  static WebArchive createWar() {
    return TestArchives.createWarWithAssertions("in-server-jms");
  }

  @Test
  void documentedAddressMakesAJobWithAndWithoutATransaction() throws Exception {
    String queue = createPullQueue("in-server-send");
    String largeBody = "x".repeat(300_000);
    jms.createProducer().send(jms.createQueue("jms.queue.waybill." + queue), "plain");
    jms.createProducer().send(jms.createQueue("waybill." + queue), "short name");
    transaction.begin();
    jms.createProducer().send(jms.createQueue("jms.queue.waybill." + queue), largeBody);
    transaction.commit();

    assertThat(List.of(receiveBody(queue), receiveBody(queue), receiveBody(queue)))
        .containsExactly("plain", "short name", largeBody);
  }

  @Test
  void misspelledSelectorIsRefused() {
    var queue = jms.createQueue("jms.queue.waybill." + createPullQueue("in-server-selector"));
    assertThatThrownBy(() -> jms.createConsumer(queue, "region = north"))
        .hasMessageContaining("region = 'north'");
  }

  @Test
  void documentedAddressesServeConsumersAndReplies() throws Exception {
    String replies = createPullQueue("in-server-replies");
    String requests = createPullQueue("in-server-requests");
    String subscription = createPullQueue("audit@in-server-topic");
    try (JMSConsumer live =
        jms.createConsumer(jms.createTopic("jms.topic.waybill.in-server-topic"))) {
      jms.createProducer().send(jms.createTopic("jms.topic.waybill.in-server-topic"), "published");
      assertThat(live.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo("published");
    }
    assertThat(consumeBody("jms.topic.waybill.in-server-topic::" + subscription))
        .isEqualTo("published");

    jms.createProducer()
        .setJMSReplyTo(jms.createQueue("jms.queue.waybill." + replies))
        .send(jms.createQueue("jms.queue.waybill." + requests), "request");
    waybill.complete(waybill.receive(requests, TIMEOUT).orElseThrow().lease(), "reply");
    assertThat(consumeBody("jms.queue.waybill." + replies)).isEqualTo("reply");
  }

  @Test
  void missingOrIncorrectAddressIsRejected() {
    for (String name : List.of("waybill.nosuch", "jms.queue.waybill.nosuch")) {
      assertThatThrownBy(() -> jms.createQueue(name))
          .hasMessageContaining("no queue or topic at jms.queue.waybill.nosuch");
    }
    String queue = createPullQueue("in-server-bare");
    assertThatThrownBy(() -> jms.createProducer().send(jms.createQueue(queue), "x"))
        .hasMessageContaining("Use the address jms.queue.waybill." + queue);
    assertThatThrownBy(() -> jms.createProducer().send(jms.createQueue("in-server-typo"), "x"))
        .hasMessageContaining("no queue or topic at jms.queue.in-server-typo");
  }

  @Test
  void rejectedSendRollsBackItsTransactionWithTheReason() throws Exception {
    String queue = createPullQueue("in-server-rollback");
    for (boolean hasSecondResource : List.of(false, true)) {
      transaction.begin();
      if (hasSecondResource) {
        waybill.send(Job.of(queue, "work", "rolled back"));
      }
      Queue destination = jms.createQueue("jms.queue.waybill." + queue);
      jms.createProducer().send(destination, "rolled back");
      jms.createProducer().send(destination, jms.createObjectMessage("x"));
      assertThatThrownBy(transaction::commit)
          .isInstanceOf(RollbackException.class)
          .hasStackTraceContaining("An ObjectMessage or StreamMessage is not accepted");
    }
    transaction.begin();
    jms.createProducer().send(jms.createQueue("jms.queue.waybill." + queue), "committed");
    transaction.commit();

    assertThat(receiveBody(queue)).isEqualTo("committed");
    assertThat(waybill.receive(queue, Duration.ofMillis(200))).isEmpty();
  }

  private String createPullQueue(String name) {
    return queues.put(name, Map.of("pull", "true")).name();
  }

  private String receiveBody(String queue) {
    Received job = waybill.receive(queue, TIMEOUT).orElseThrow();
    String body = job.body().text();
    waybill.complete(job.lease(), "done");
    return body;
  }

  private String consumeBody(String address) {
    try (JMSConsumer consumer = jms.createConsumer(jms.createQueue(address))) {
      return consumer.receiveBody(String.class, TIMEOUT.toMillis());
    }
  }
}
