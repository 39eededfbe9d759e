package io.waybill.group;

import static io.waybill.JobState.CANCELLED;
import static io.waybill.JobState.FAILED;
import static io.waybill.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery.Field;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Outcome;
import io.waybill.Received;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestUsers;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FailureHandlerIT extends AbstractGroupTest {
  @Test
  void handlerIsSentOnceAfterTheLastAttemptAndIsToldTheCause() {
    remote.getQueues().put(workerQueue, Map.of("maxAttempts", "2", "retryDelay", "1ms"));
    JobId id = waybill.send(Job.of(workerQueue, "fail", null).onFailure(createHandler()));

    assertThat(history.awaitState(id, FAILED).attempts()).hasSize(2);
    assertThat(awaitSingleHandlerResult(id))
        .isEqualTo(
            "undo " + new Outcome.Failed(id, "java.lang.IllegalStateException: out of stock"));
  }

  @Test
  void handlersRunOneAfterTheOtherInReverseOrderEvenIfOneFails() {
    JobId id =
        waybill.send(
            Job.of(workerQueue, "fail", null)
                .onFailure(Job.of(pullQueue, "first", null))
                .onFailure(Job.of(pullQueue, "second", null))
                .onFailure(Job.of(pullQueue, "third", null)));

    Received third = receiveJob();
    assertThat(waybill.receive(pullQueue, Duration.ofMillis(500))).isEmpty();
    waybill.fail(third.lease(), "broken");
    // An external consumer's acknowledgement releases the next handler too.
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThat(jms.createConsumer(JmsClients.createQueue(pullQueue)).receive(TIMEOUT.toMillis()))
          .satisfies(
              message -> assertThat(message.getStringProperty("action")).isEqualTo("second"));
    }

    history.awaitCount(pullQueue, SUCCEEDED, 1);
    assertThat(third.action()).isEqualTo("third");
    assertThat(receiveJob().action()).isEqualTo("first");
    assertThat(findJobs(Field.FAILED_JOB, id)).hasSize(3);
  }

  @Test
  void queuedHeldAndCollectedJobsSendTheirHandlerOnceWhenTheyExpire() {
    String batchQueue = workerQueue + "-batch";
    remote.getQueues().put(batchQueue, Map.of("batchOnRequest", "true"));
    List<Job> expiringJobs =
        List.of(
            createPulledJob(),
            createPulledJob().withDelay(Duration.ofHours(1)),
            createPulledJob().after(waybill.openGroup()),
            Job.of(batchQueue, "failBatch", "x"));

    List<JobId> ids =
        waybill.sendAll(
            expiringJobs.stream()
                .map(job -> job.withTimeToLive(Duration.ofMillis(300)).onFailure(createHandler()))
                .toList());

    for (JobId id : ids) {
      history.awaitState(id, JobState.EXPIRED);
      assertThat(awaitSingleHandlerResult(id)).isEqualTo("undo " + new Outcome.Expired(id));
    }
  }

  @Test
  void lostLeaseOnANeverRepeatQueueSendsTheHandler() {
    remote.getQueues().put(pullQueue, Map.of("neverRepeat", "true", "lease", "1s"));
    JobId id = waybill.send(createPulledJob().onFailure(createHandler()));

    assertThat(receiveJob().properties()).isEmpty();

    history.awaitState(id, JobState.INTERRUPTED);
    assertThat(awaitSingleHandlerResult(id)).isEqualTo("undo " + new Outcome.Interrupted(id));
  }

  @Test
  void successAndCancellationSendNothingAndEachFailedRunSendsItsHandler() {
    JobId id = waybill.send(createPulledJob().onFailure(createHandler()));
    jobs.cancel(id);
    history.awaitState(id, CANCELLED);
    jobs.retry(id);
    completeNextJob();
    assertThat(findJobs(Field.FAILED_JOB, id)).isEmpty();

    for (int failureCount = 1; failureCount <= 2; failureCount++) {
      jobs.retry(id);
      failNextJob();
      assertThat(findJobs(Field.FAILED_JOB, id)).hasSize(failureCount);
    }
  }

  @Test
  void httpJmsAndStompNameHandlersInAProperty() throws Exception {
    String handler = workerQueue.toUpperCase(Locale.ROOT) + ":echo";
    rest.post("/queues/" + pullQueue + "/jobs?onFailure=" + handler, "x").assertSuccess();
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = connectStomp()) {
      jms.createProducer()
          .setProperty("onFailure", handler)
          .send(JmsClients.createQueue(pullQueue), "x");
      sendOverStomp(stomp, "on-failure:" + handler.replace(":", "\\c") + "\n");
    }

    for (int index = 0; index < 3; index++) {
      failNextJob();
    }

    history.awaitCount(workerQueue, SUCCEEDED, 3);
    assertThat(history.getAllJobs(workerQueue))
        .allSatisfy(job -> assertThat(job.properties()).containsEntry("failedState", "failed"));
  }

  @Test
  void externalConsumersDoNotReceiveTheHandlersThatTheirRejectionSends() throws Exception {
    String largeBody = "x".repeat(300_000);
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED);
        JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(pullQueue))) {
      for (String body : List.of("small", largeBody)) {
        JobId id = waybill.send(Job.of(pullQueue, "work", body).onFailure(createHandler()));
        Message message = consumer.receive(TIMEOUT.toMillis());
        assertThat(message.propertyExists("waybillOnFailure")).isFalse();
        assertThat(message.getBody(String.class)).isEqualTo(body);
        jms.rollback();
        history.awaitState(id, FAILED);
        assertThat(awaitSingleHandlerResult(id)).startsWith("undo Failed");
      }
    }
    JobId id = waybill.send(createPulledJob().onFailure(createHandler()));
    try (var stomp = connectStomp()) {
      stomp.writeFrame(
          "SUBSCRIBE\nid:1\nack:client-individual\ndestination:jms.queue.waybill.%s\n\n"
              .formatted(pullQueue));
      var frame = stomp.readFrame("MESSAGE");
      assertThat(frame.head()).doesNotContain("OnFailure");
      stomp.writeFrame("NACK\nid:" + frame.getHeader("ack") + "\n\n");
      history.awaitState(id, FAILED);
    }
    assertThat(awaitSingleHandlerResult(id)).startsWith("undo Failed");
  }

  @Test
  void clientCannotSetTheInternalProperties() {
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.createProducer()
          .setProperty("waybillOnFailure", "x")
          .setProperty("waybillAwait", "x")
          .send(JmsClients.createQueue(pullQueue), "x");
    }

    failNextJob();

    history.awaitCount(pullQueue, FAILED, 1);
  }

  @Test
  void handlerWhoseQueueWasDeletedIsCancelledAndTheNextRuns() {
    String deletedQueue = workerQueue + "-deleted";
    remote.getQueues().put(deletedQueue, Map.of());
    JobId id =
        waybill.send(
            createPulledJob()
                .onFailure(createHandler())
                .onFailure(Job.of(deletedQueue, "echo", "x")));
    remote.getQueues().delete(deletedQueue);

    failNextJob();

    history.awaitCount(workerQueue, SUCCEEDED, 1);
    assertThat(findJobs(Field.FAILED_JOB, id))
        .map(JobRecord::state)
        .containsExactly(CANCELLED, SUCCEEDED);
  }

  @Test
  void senderNeedsTheSendRightOnTheHandlersQueue() {
    var user = TestUsers.createWithToken(server, "{\"%s\": [\"send\"]}".formatted(pullQueue));
    var client = new RemoteEjbClient(server, user.name(), user.secret());
    String expectedText = "lacks the right send on " + workerQueue;

    assertThatThrownBy(() -> client.getWaybill().send(createPulledJob().onFailure(createHandler())))
        .hasMessageContaining(expectedText);
    try (JMSContext jms =
        JmsClients.createFactory(server).createContext(user.name(), user.secret())) {
      assertThatThrownBy(() ->
              jms.createProducer()
                  .setProperty("onFailure", workerQueue + ":echo")
                  .send(JmsClients.createQueue(pullQueue), "x"))
          .hasMessageContaining(expectedText);
    }
    assertThat(history.getAllJobs(pullQueue)).isEmpty();
  }

  @Test
  void invalidHandlersAreRejectedWithTheirCause() {
    Job job = createPulledJob();
    Job largeHandler = Job.of(workerQueue, "echo", new byte[Limits.FAILURE_HANDLER_BYTES + 1]);

    assertThatThrownBy(() -> waybill.send(job.onFailure(largeHandler)))
        .hasMessageContaining("limit of 32 KiB");
    assertThatThrownBy(() -> waybill.send(job.onFailure(Job.of("no-such-queue", "echo", null))))
        .hasMessageContainingAll("onFailure", "no-such-queue");
    assertThatThrownBy(() -> waybill.send(job.onFailure(job.onFailure(job))))
        .hasMessageContaining("a failure handler cannot have the option onFailure");
    assertThatThrownBy(
            () -> waybill.send(job.withProperty("onFailure", (pullQueue + ",").repeat(101))))
        .hasMessageContaining("limit of 100 per job");
  }

  private Job createHandler() {
    return Job.of(workerQueue, "describeCause", "undo");
  }

  private String awaitSingleHandlerResult(JobId failedJob) {
    List<JobRecord> handlers = findJobs(Field.FAILED_JOB, failedJob);
    assertThat(handlers).hasSize(1);
    return waybill.await(handlers.getFirst().id(), TIMEOUT).as(String.class);
  }
}
