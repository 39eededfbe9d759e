package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Received;
import io.waybill.harness.JmsClients;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopicIT extends AbstractMessagingTest {
  private final String topic = generateName("news");

  @Test
  void eachSubscriptionGetsAJobOfItsOwnIfItsSelectorMatches() {
    queues.put("audit@customers", Map.of("pull", "true"));
    JobId publication =
        waybill.publish(Job.of("customers", "changed", "c-17").withProperty("region", "EU"));
    Received change = waybill.receive("audit@customers", TIMEOUT).orElseThrow();

    waybill.complete(change.lease(), null);
    waybill.publish(Job.of("customers", "changed", "c-18").withProperty("region", "US"));
    history.awaitCount("audit@customers", JobState.WAITING, 1);
    JobRecord indexed = awaitSingleJob("search@customers", JobState.SUCCEEDED);
    assertThat(jobs.result(indexed.id()).text()).isEqualTo("indexed c-17");
    assertThat(indexed.publication()).isEqualTo(publication);
    assertThat(history.awaitState(change.id(), JobState.SUCCEEDED).publication())
        .isEqualTo(publication);
  }

  @Test
  void onlyWhatIsCommittedIsPublished() {
    String subscription = createQueue("audit@" + topic, "pull=true");
    try (JMSContext jms = JmsClients.connect(server)) {
      JMSConsumer live = jms.createConsumer(JmsClients.createTopic(topic));
      waybill.request(Job.of(createWorkerQueue(), "announce", topic), TIMEOUT);
      assertThat(live.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo("attempt 2");
    }
    assertThat(jobs.body(awaitSingleJob(subscription, JobState.WAITING).id()).text())
        .isEqualTo("attempt 2");
  }

  @Test
  void retryAffectsOnlyOneSubscription() {
    String retrying = createQueue("clerk-patient@" + topic);
    String singleAttempt = createQueue("clerk-strict@" + topic, "maxAttempts=1");
    String pulled = createQueue("pulled@" + topic, "pull=true");
    waybill.publish(Job.of(topic, "stumble", "news"));
    assertThat(awaitSingleJob(retrying, JobState.SUCCEEDED).attempts()).hasSize(2);
    jobs.retry(awaitSingleJob(singleAttempt, JobState.FAILED).id());
    try (JMSContext jms = JmsClients.connect(server)) {
      JMSConsumer consumer = jms.createConsumer(jms.createQueue(queues.get(pulled).address()));
      assertThat(consumer.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo("news");
      assertThat(consumer.receive(500)).isNull();
    }
    awaitSingleJob(pulled, JobState.SUCCEEDED);
  }

  @Test
  void stalledAndPausedSubscriptionsLagWithoutDelayingOthers() {
    String stalled = createQueue("clerk-stalled@" + topic, "concurrency=1");
    String paused = createQueue("clerk-paused@" + topic);
    String fast = createQueue("clerk-brisk@" + topic, "selector=brisk = true");
    queues.pause(paused);
    waybill.publish(Job.of(topic, "hold", topic));
    for (int i = 0; i < 30; i++) {
      waybill.publish(Job.of(topic, "", "news").withProperty("brisk", true));
    }
    history.awaitCount(fast, JobState.SUCCEEDED, 30);
    assertThat(queues.get(stalled).lag()).isEqualTo(31);
    assertThat(queues.get(paused).lag()).isEqualTo(31);
    releaseLatch(topic);
    queues.resume(paused);
    history.awaitCount(stalled, JobState.SUCCEEDED, 31);
    history.awaitCount(paused, JobState.SUCCEEDED, 31);
  }

  @Test
  void liveSubscribersGetOnlyWhatIsPublishedWhileTheyListen() throws Exception {
    queues.putTopic(topic);
    waybill.publish(Job.of(topic, "", "before"));
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = new StompPyClient(server)) {
      JMSConsumer live = jms.createConsumer(JmsClients.createTopic(topic));
      stomp.subscribe("id:1", "destination:jms.topic.waybill." + topic);
      waybill.publish(Job.of(topic, "", "facade"));
      jms.createProducer().send(JmsClients.createTopic(topic), "JMS");
      stomp.send("STOMP", "destination:jms.topic.waybill." + topic);
      for (String sender : new String[] {"facade", "JMS", "STOMP"}) {
        assertThat(live.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo(sender);
        assertThat(stomp.receiveMessage().getBody()).isEqualTo(sender);
      }
    }
  }

  @Test
  void stompClientPullsANamedSubscription() throws Exception {
    String subscription = createQueue("audit@" + topic, "pull=true");
    waybill.publish(Job.of(topic, "", "kept"));
    try (var stomp = new StompPyClient(server)) {
      stomp.subscribe(
          "id:1", "destination:" + queues.get(subscription).address(), "ack:client-individual");
      stomp.acknowledge("NACK", stomp.receiveMessage());
      stomp.acknowledge("ACK", stomp.receiveMessage());
    }
    assertThat(awaitSingleJob(subscription, JobState.SUCCEEDED).attempts()).hasSize(2);
  }

  @Test
  void durableSubscriptionOfAJmsClientIsInTheHistory() {
    queues.putTopic(topic);
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.createSharedDurableConsumer(JmsClients.createTopic(topic), "own").close();
      waybill.publish(Job.of(topic, "", "kept"));
      JMSConsumer reconnected =
          jms.createSharedDurableConsumer(JmsClients.createTopic(topic), "own");
      assertThat(reconnected.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo("kept");
    }
    awaitSingleJob("~own@" + topic, JobState.SUCCEEDED);
  }
}
