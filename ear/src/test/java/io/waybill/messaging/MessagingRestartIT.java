package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Received;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What was sent just before a kill -9. */
class MessagingRestartIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final List<String> STOMP_BODIES = List.of("small", "large".repeat(100_000));
  private static final Job KEYED = Job.of("keyed", "", "first").withIdempotencyKey("K");
  private static final Server SERVER = TestServers.createDedicated();

  private static Waybill waybill;
  private static JobId completedJobId;

  @BeforeAll
  static void sendThenKill() throws Exception {
    var remote = new RemoteEjbClient(SERVER.start());
    for (String queue : List.of("stomp", "keyed", "asked", "audit@news")) {
      remote.getQueues().put(queue, Map.of("pull", "true"));
    }
    waybill = remote.getWaybill();
    completedJobId = waybill.send(KEYED);
    waybill.complete(receiveJob("keyed").lease(), "the answer");
    waybill.publish(Job.of("news", "", "published"));
    try (JMSContext jms = JmsClients.connect(SERVER)) {
      jms.createProducer()
          .setJMSReplyTo(jms.createQueue("replies"))
          .send(JmsClients.createQueue("asked"), "?");
    }
    try (var stomp = new StompPyClient(SERVER)) {
      for (String body : STOMP_BODIES) {
        stomp.send(body, "destination:jms.queue.waybill.stomp");
      }
      SERVER.kill();
    }
    waybill = new RemoteEjbClient(SERVER.start()).getWaybill();
  }

  @AfterAll
  static void stopServer() {
    SERVER.close();
  }

  private static Received receiveJob(String queue) {
    return waybill.receive(queue, TIMEOUT).orElseThrow();
  }

  @Test
  void defaultStompSendIsDurable() {
    for (String body : STOMP_BODIES) {
      assertThat(receiveJob("stomp").body().text().equals(body)).isTrue();
    }
    new HistoryClient(SERVER).awaitCount("stomp", JobState.RUNNING, 2);
  }

  @Test
  void resultIsAvailableAfterTheRestart() {
    assertThat(waybill.await(completedJobId, TIMEOUT).as(String.class)).isEqualTo("the answer");
  }

  @Test
  void idempotencyKeyStillHolds() {
    waybill.send(KEYED);
    JobId next = waybill.send(KEYED.withIdempotencyKey("another"));
    assertThat(receiveJob("keyed").id()).isEqualTo(next);
  }

  @Test
  void subscriptionKeepsItsJobs() {
    assertThat(receiveJob("audit@news").body().text()).isEqualTo("published");
  }

  @Test
  void replyWaitsForACallerWhoseEmptyReplyQueueWasAutoDeleted() {
    waybill.complete(receiveJob("asked").lease(), "!");
    try (JMSContext jms = JmsClients.connect(SERVER)) {
      assertThat(jms.createConsumer(jms.createQueue("replies")).receiveBody(String.class, 5000))
          .isEqualTo("!");
    }
  }
}
