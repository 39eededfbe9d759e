package io.waybill.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestUsers;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class SignalIT extends AbstractStepTest {
  @Test
  void noWakeupIsLostWhenSignalsRaceWithSuspensions() throws InterruptedException {
    int jobCount = 80;
    List<Callable<JobId>> senders =
        Collections.nCopies(
            jobCount,
            () -> {
              JobId id = waybill.send(createApprovalJob());
              waybill.signal(id, "approved", id.toString());
              return id;
            });

    try (var executor = Executors.newFixedThreadPool(8)) {
      List<JobId> ids = executor.invokeAll(senders).stream().map(Future::resultNow).toList();
      assertThat(ids).allSatisfy(id -> assertThat(awaitResult(id)).isEqualTo(id.toString()));
    }
  }

  @Test
  void firstSignalIsKeptUntilTheJobStarts() {
    remote.getQueues().pause(queue);
    JobId id = waybill.send(createApprovalJob());
    String largeBody = "x".repeat(Limits.STEP_RESULT_BYTES);
    waybill.signal(id, "approved", largeBody);
    waybill.signal(id, "approved", "second");

    remote.getQueues().resume(queue);

    assertThat(awaitResult(id)).isEqualTo(largeBody);
  }

  @Test
  void waitTimesOut() {
    assertThat(waybill.request(Job.of(queue, "approve", 300), TIMEOUT).as(String.class))
        .isEqualTo("timed out");
  }

  @Test
  void signalJoinsTheCallersTransaction() {
    JobId waiting = sendAndAwaitReason(createApprovalJob(), "the signal");

    String sent = awaitResult(waybill.send(Job.of(queue, "send-and-signal", waiting.toString())));

    assertThat(awaitResult(waiting)).isEqualTo("attempt 2");
    assertThat(awaitResult(JobId.parse(sent))).isEqualTo("same transaction");
  }

  @Test
  void httpAnswersForUnknownFinishedAndForeignJobs() {
    JobId id = sendAndAwaitReason(createApprovalJob(), "the signal");

    assertThat(postSignal(new JobId(UUID.randomUUID()), "operate")).isEqualTo(404);
    assertThat(postSignal(id, "send")).isEqualTo(404);
    assertThat(postSignal(id, "view-bodies")).isEqualTo(403);
    assertThat(postSignal(id, "operate")).isEqualTo(204);
    assertThat(awaitResult(id)).isEmpty();
    assertThat(postSignal(id, "operate")).isEqualTo(409);
  }

  @Test
  void jmsSignalIsAnsweredAtItsReplyAddress() throws JMSException {
    JobId id = sendAndAwaitReason(createApprovalJob(), "the signal");
    try (JMSContext jms = JmsClients.connect(server)) {
      Queue replies = jms.createTemporaryQueue();
      JMSConsumer consumer = jms.createConsumer(replies);
      JMSProducer producer =
          jms.createProducer()
              .setJMSReplyTo(replies)
              .setProperty("waybillSignal", "approved")
              .setProperty("waybillId", id.toString());
      Queue destination = JmsClients.createQueue(queue);

      producer.send(destination, "over JMS");
      assertThat(consumer.receive(TIMEOUT.toMillis()).getStringProperty("state"))
          .isEqualTo("succeeded");
      assertThat(awaitResult(id)).isEqualTo("over JMS");

      producer.send(destination, "too late");
      assertThat(consumer.receive(TIMEOUT.toMillis()).getStringProperty("error"))
          .contains("already ended as succeeded");
      assertThatThrownBy(() -> producer.setProperty("waybillId", "7").send(destination, "x"))
          .hasMessageContaining("is not a job id");
    }
    assertThat(history.getAllJobs(queue)).as("a signal is no job").hasSize(1);
  }

  @Test
  void stompSignalWakesTheJob() throws IOException {
    JobId id = sendAndAwaitReason(createApprovalJob(), "the signal");
    try (var stomp = StompConnection.open(server.getBrokerPort(), TIMEOUT)) {
      stomp.logIn(Server.USER, Server.PASSWORD);
      stomp.writeFrame(
          "SEND\ndestination:jms.queue.waybill.%s\nWaybill-Signal:approved\nwaybillId:%s\nreceipt:1\n\nover STOMP"
              .formatted(queue, id));
      stomp.readFrame("RECEIPT");
    }
    assertThat(awaitResult(id)).isEqualTo("over STOMP");
  }

  private int postSignal(JobId id, String right) {
    var user = TestUsers.createWithToken(server, "{\"steps-*\": [\"%s\"]}".formatted(right));
    return RestClient.send(
            user.createRequest(server, "/jobs/" + id + "/signals/approved")
                .POST(HttpRequest.BodyPublishers.noBody()))
        .getStatus();
  }
}
