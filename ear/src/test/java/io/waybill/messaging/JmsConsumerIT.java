package io.waybill.messaging;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import io.waybill.harness.TestArchives;
import io.waybill.testbed.Server;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSClient;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSConstants;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Job states and attempt counts when a stock JMS consumer prefetches, closes, polls or dies. */
@Timeout(120)
class JmsConsumerIT extends AbstractMessagingTest {
  private static final long TIMEOUT_MILLIS = TIMEOUT.toMillis();

  @ParameterizedTest
  @ValueSource(ints = {JMSContext.CLIENT_ACKNOWLEDGE, JMSContext.SESSION_TRANSACTED})
  void closeWithoutAcknowledgementReturnsTheJobWithoutRetryDelay(int sessionMode) {
    String queue = createPullQueue("retryDelay=1h");
    JobId id = sendJobs(queue, 1).getFirst();
    try (JMSContext jms = JmsClients.connect(server, sessionMode)) {
      assertThat(jms.createConsumer(JmsClients.createQueue(queue)).receive(TIMEOUT_MILLIS))
          .isNotNull();
      history.awaitState(id, JobState.RUNNING);
    }
    history.awaitState(id, JobState.WAITING);

    receiveOneJob(JmsClients.createQueue(queue));
    assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts())
        .extracting(attempt -> attempt.error() == null ? "none" : attempt.error().message())
        .containsExactly("The consumer closed", "none");
  }

  @Test
  void rollbackAfterTheConsumerClosedShowsTheRetryTime() {
    String queue = createPullQueue("retryDelay=1h");
    JobId id = sendJobs(queue, 1).getFirst();
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      try (JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue))) {
        assertThat(consumer.receive(TIMEOUT_MILLIS)).isNotNull();
      }
      jms.rollback();
    }
    JobRecord job = history.awaitState(id, JobState.RETRYING);
    assertThat(job.dueAt()).isAfter(Instant.now().plusSeconds(3000));
    assertThat(job.attempts()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "maxAttempts=1, '', 1",
    "neverRepeat=true, '', 1",
    "maxAttempts=1, ?consumerWindowSize=-1, 2",
    "maxAttempts=1, ?consumerWindowSize=10000000, 2"
  })
  void lostConnectionFailsOnlyJobsThatMayHaveStarted(
      String setting, String urlOptions, int expectedFailures) throws JMSException {
    String queue = createPullQueue(setting);
    sendJobs(queue, 100);
    try (var client = new KillableJmsClient(server.getBrokerUrl() + urlOptions)) {
      client.receiveJob(JmsClients.createQueue(queue));
      history.awaitCount(queue, JobState.RUNNING, expectedFailures);
    }
    history.awaitCount(queue, JobState.FAILED, expectedFailures);
    history.awaitCount(queue, JobState.WAITING, 100 - expectedFailures);
  }

  @Test
  void lostConnectionFailsOneJobOfASubscription() throws JMSException {
    String topic = generateName("news");
    queues.putTopic(topic);
    String subscription =
        queues.put("reader@" + topic, Map.of("pull", "true", "maxAttempts", "1")).name();
    for (int i = 0; i < 10; i++) {
      waybill.publish(Job.of(topic, "", "body"));
    }
    try (var client = new KillableJmsClient(server.getBrokerUrl())) {
      client.receiveJob(ActiveMQJMSClient.createQueue(queues.get(subscription).address()));
    }
    history.awaitCount(subscription, JobState.FAILED, 1);
    history.awaitCount(subscription, JobState.WAITING, 9);
  }

  // JmsTemplate.receive opens and closes a connection for each call in the same way.
  @ParameterizedTest
  @ValueSource(strings = {"", "?consumerWindowSize=-1"})
  void pollingWithANewConsumerRecordsOneAttemptPerJob(String urlOptions) {
    String queue = createPullQueue();
    sendJobs(queue, 15);
    try (var factory = new ActiveMQConnectionFactory(server.getBrokerUrl() + urlOptions)) {
      for (int i = 0; i < 15; i++) {
        try (JMSContext jms = factory.createContext(Server.USER, Server.PASSWORD)) {
          assertThat(jms.createConsumer(JmsClients.createQueue(queue)).receive(TIMEOUT_MILLIS))
              .isNotNull();
        }
      }
    }
    assertAllSucceededOnce(queue, 15);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 10",
    "'', 300000",
    "?consumerWindowSize=-1, 10",
    "?consumerWindowSize=5000, 300000"
  })
  void oneTransactionReceivesManyJobs(String urlOptions, int bodyBytes) {
    String queue = createPullQueue();
    waybill.sendAll(nCopies(10, Job.of(queue, "", new byte[bodyBytes])));
    try (var factory = new ActiveMQConnectionFactory(server.getBrokerUrl() + urlOptions);
        JMSContext jms =
            factory.createContext(Server.USER, Server.PASSWORD, JMSContext.SESSION_TRANSACTED)) {
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));
      for (int i = 0; i < 10; i++) {
        assertThat(consumer.receiveBody(byte[].class)).hasSize(bodyBytes);
      }
      jms.commit();
    }
    assertAllSucceededOnce(queue, 10);
  }

  @Test
  void dupsOkListenersJobsSucceedWhileItStaysConnected() {
    String queue = createPullQueue();
    sendJobs(queue, 10);
    try (JMSContext jms = JmsClients.connect(server, JMSContext.DUPS_OK_ACKNOWLEDGE)) {
      jms.createConsumer(JmsClients.createQueue(queue)).setMessageListener(_ -> {});
      assertAllSucceededOnce(queue, 10);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {JMSContext.AUTO_ACKNOWLEDGE, JMSContext.SESSION_TRANSACTED})
  void rollbackByOneListenerDoesNotBlockAnotherOfItsSession(int sessionMode) {
    String failing = createPullQueue("maxAttempts=1");
    String other = createPullQueue();
    var rollbackSignal = new CompletableFuture<Void>();
    // In a rollback, the client waits this long for the session's other listeners.
    String url = server.getBrokerUrl() + "?onMessageCloseTimeout=100";
    try (var factory = new ActiveMQConnectionFactory(url);
        JMSContext jms = factory.createContext(Server.USER, Server.PASSWORD, sessionMode)) {
      jms.createConsumer(JmsClients.createQueue(other))
          .setMessageListener(_ -> {
            if (jms.getTransacted()) {
              jms.commit();
            }
          });
      jms.createConsumer(JmsClients.createQueue(failing))
          .setMessageListener(_ -> {
            rollbackSignal.join();
            if (jms.getTransacted()) {
              jms.rollback();
            } else {
              jms.recover();
            }
          });
      try {
        history.awaitState(sendJobs(failing, 1).getFirst(), JobState.RUNNING);
        history.awaitState(sendJobs(other, 3).getFirst(), JobState.RUNNING);
      } finally {
        rollbackSignal.complete(null);
      }
      history.awaitCount(other, JobState.SUCCEEDED, 3);
    }
  }

  @Test
  void preAcknowledgeIsRejected() {
    String queue = createPullQueue();
    sendJobs(queue, 1);
    try (JMSContext jms = JmsClients.connect(server, ActiveMQJMSConstants.PRE_ACKNOWLEDGE)) {
      assertThatThrownBy(() -> jms.createConsumer(JmsClients.createQueue(queue)))
          .hasMessageContaining("preAcknowledge is not allowed");
    }
    receiveOneJob(JmsClients.createQueue(queue));
    assertAllSucceededOnce(queue, 1);
  }

  @Test
  void messageDrivenBeanRunsOnlyAsManyJobsAsItHasSessions() {
    String queue = createQueue("mdb-backlog", "pull=true");
    String permits = createQueue("mdb-permits", "pull=true");
    sendJobs(queue, 30);
    TestArchives.deploy(
        server, TestArchives.createWar("blocking-listener", BlockingListener.class));
    try {
      history.awaitCount(queue, JobState.RUNNING, 2);
      history.awaitCount(queue, JobState.WAITING, 28);
      sendJobs(permits, 31);
      history.awaitCount(queue, JobState.SUCCEEDED, 30);
    } finally {
      server.undeploy("blocking-listener.war");
    }
    assertThat(history.getAllJobs(queue))
        .as("one job is rolled back once")
        .flatExtracting(JobRecord::attempts)
        .hasSize(31);
  }

  private List<JobId> sendJobs(String queue, int jobCount) {
    return waybill.sendAll(nCopies(jobCount, Job.of(queue, "", "body")));
  }

  private void receiveOneJob(Queue queue) {
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThat(jms.createConsumer(queue).receive(TIMEOUT_MILLIS)).isNotNull();
    }
  }

  private void assertAllSucceededOnce(String queue, int jobCount) {
    history.awaitCount(queue, JobState.SUCCEEDED, jobCount);
    assertThat(history.getAllJobs(queue)).allSatisfy(job -> assertThat(job.attempts()).hasSize(1));
  }
}
