package io.waybill.messaging;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.harness.JmsClients;
import io.waybill.testbed.Server;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;

/** Jobs that plain JMS and STOMP consumers receive. */
class ExternalConsumerIT extends AbstractMessagingTest {
  @Test
  void jmsConsumersRollbackAndCommitAreBothRecorded() {
    String queue = createPullQueue();
    JobId id = waybill.send(Job.of(queue, "", "parcel"));
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));
      assertThat(consumer.receive(TIMEOUT.toMillis())).isNotNull();
      history.awaitState(id, JobState.RUNNING);
      jms.rollback();
      assertThat(consumer.receive(TIMEOUT.toMillis())).isNotNull();
      jms.commit();
    }
    assertSecondAttemptSucceeded(id, "CORE", "Rolled back");
  }

  // A node without the worker, or a consumer that a redeploy has replaced, also skips the job in
  // this way.
  @Test
  void keyKeepsItsOrderBesideConsumersWhoseSelectorsSkipIt() throws JMSException {
    String queue = createPullQueue();
    Job keyed = Job.of(queue, "", "parcel").withOrderKey("one");
    ActiveMQConnectionFactory noPrefetchFactory = JmsClients.createFactory(server);
    noPrefetchFactory.setConsumerWindowSize(0);
    try (noPrefetchFactory;
        JMSContext nonMatchingContext = JmsClients.connect(server);
        JMSContext jms = noPrefetchFactory.createContext(Server.USER, Server.PASSWORD)) {
      List<JobId> sent = new ArrayList<>(waybill.sendAll(nCopies(10, keyed)));
      for (int i = 0; i < 3; i++) {
        assertThat(
                nonMatchingContext
                    .createConsumer(JmsClients.createQueue(queue), "action = 'other'")
                    .receiveNoWait())
            .isNull();
      }
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));

      List<JobId> received = new ArrayList<>();
      while (received.size() < sent.size()) {
        received.add(
            JobId.parse(consumer.receive(TIMEOUT.toMillis()).getStringProperty(Property.JOB_ID)));
        if (sent.size() < 20) {
          sent.add(waybill.send(keyed));
        }
      }
      assertThat(received).isEqualTo(sent);
    }
  }

  @Test
  void jobThatIsAlwaysRolledBackEndsAsFailed() {
    String queue = createPullQueue("maxAttempts=2");
    JobId id = waybill.send(Job.of(queue, "", "parcel"));
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));
      for (int i = 0; i < 2; i++) {
        assertThat(consumer.receive(TIMEOUT.toMillis())).isNotNull();
        jms.rollback();
      }
    }
    assertThat(history.awaitState(id, JobState.FAILED).attempts()).hasSize(2);
  }

  @Test
  void jobsThatAConsumerOnlyPrefetchedCountNoAttempt() {
    String queue = createPullQueue("maxAttempts=1");
    Job job = Job.of(queue, "", "parcel");
    List<JobId> ids = waybill.sendAll(List.of(job, job, job));
    for (JobId id : ids) {
      try (JMSContext jms = JmsClients.connect(server)) {
        assertThat(jms.createConsumer(JmsClients.createQueue(queue)).receive(TIMEOUT.toMillis()))
            .isNotNull();
      }
      assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts())
          .extracting(AttemptRecord::number)
          .containsOnly(1);
    }
  }

  @Test
  void stompConsumerIsNamedInTheHistory() throws Exception {
    JobId id = waybill.send(Job.of(createQueue("labels", "pull=true"), "", "parcel 7"));
    assertThat(StompPyClient.runScript(server, "consume.py")).contains("parcel 7");
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts().get(0).node())
        .contains("admin", "STOMP");
  }

  @Test
  void nackIsAFailedAttemptAndDiscardsNothing() throws Exception {
    String queue = createPullQueue("maxAttempts=2");
    JobId id = waybill.send(Job.of(queue, "", "parcel"));
    try (StompPyClient stomp = createStompConsumer(queue)) {
      stomp.acknowledge("NACK", stomp.receiveMessage());
      stomp.acknowledge("NACK", stomp.receiveMessage());
      assertThat(history.awaitState(id, JobState.FAILED).attempts()).hasSize(2);
      jobs.retry(id);
      assertThat(stomp.receiveMessage().getBody()).isEqualTo("parcel");
    }
  }

  @Test
  void nackAfterADroppedConnectionIsAnAttemptOfItsOwn() throws Exception {
    String queue = createPullQueue();
    JobId id = waybill.send(Job.of(queue, "", "parcel"));
    try (StompPyClient dropped = createStompConsumer(queue)) {
      dropped.receiveMessage();
    }
    try (StompPyClient stomp = createStompConsumer(queue)) {
      stomp.acknowledge("NACK", stomp.receiveMessage());
      stomp.acknowledge("ACK", stomp.receiveMessage());
    }
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts())
        .extracting(attempt -> attempt.error() == null ? "done" : attempt.error().type())
        .containsExactly("Not acknowledged", "Refused", "done");
  }

  @Test
  void droppedStompClientsJobGoesToAnother() throws Exception {
    String queue = createPullQueue();
    JobId id = waybill.send(Job.of(queue, "", "parcel"));
    try (StompPyClient dropped = createStompConsumer(queue)) {
      dropped.receiveMessage();
      history.awaitState(id, JobState.RUNNING);
    }
    try (StompPyClient another = createStompConsumer(queue)) {
      another.acknowledge("ACK", another.receiveMessage());
    }
    assertSecondAttemptSucceeded(id, "STOMP", "Not acknowledged");
  }

  @Test
  void stompConsumerWithNoWindowHoldsOneJobAtATime() throws Exception {
    String queue = createPullQueue();
    waybill.sendAll(List.of(Job.of(queue, "", "first"), Job.of(queue, "", "second")));
    try (var stomp = new StompPyClient(server)) {
      stomp.subscribe(
          "id:1",
          "destination:" + getAddress(queue),
          "ack:client-individual",
          "consumer-window-size:0");
      StompPyClient.Frame first = stomp.receiveMessage();
      history.awaitCount(queue, JobState.RUNNING, 1);
      assertThat(queues.get(queue).counts()).containsEntry(JobState.WAITING, 1L);
      stomp.acknowledge("ACK", first);
      assertThat(stomp.receiveMessage().getBody()).isEqualTo("second");
    }
  }

  @Test
  void jobThatExpiresInAJmsConsumersBufferIsNeverDelivered() {
    String queue = createPullQueue();
    try (JMSContext jms = JmsClients.connect(server)) {
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));
      JobId id = waybill.send(Job.of(queue, "", "stale").withTimeToLive(Duration.ofMillis(500)));
      waybill.await(id, Duration.ofMillis(600));
      assertThat(consumer.receive(200)).isNull();
      history.awaitState(id, JobState.EXPIRED);
    }
  }

  private StompPyClient createStompConsumer(String queue) throws Exception {
    var stomp = new StompPyClient(server);
    stomp.subscribe("id:1", "destination:" + getAddress(queue), "ack:client-individual");
    return stomp;
  }

  private void assertSecondAttemptSucceeded(JobId id, String protocol, String firstError) {
    List<AttemptRecord> attempts = history.awaitState(id, JobState.SUCCEEDED).attempts();
    assertThat(attempts)
        .hasSize(2)
        .allSatisfy(attempt -> assertThat(attempt.node()).contains("admin", protocol));
    assertThat(attempts.get(0).error().type()).isEqualTo(firstError);
    assertThat(attempts.get(1).error()).isNull();
  }
}
