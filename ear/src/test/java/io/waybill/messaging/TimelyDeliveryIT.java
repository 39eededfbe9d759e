package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimelyDeliveryIT extends AbstractMessagingTest {
  private static final Duration SHORT_TTL = Duration.ofMillis(500);

  @Test
  void jobExpiresWithinTwoSecondsOnAPausedQueue() {
    String queue = createWorkerQueue();
    queues.pause(queue);
    assertExpiresPromptly(Job.of(queue, "", null));
  }

  @Test
  void jobExpiresWithinTwoSecondsOnABackedUpQueue() {
    String queue = createWorkerQueue("concurrency=1");
    startBlockingJob(queue);
    waybill.sendAll(Collections.nCopies(2000, Job.of(queue, "", null)));
    history.awaitCount(queue, JobState.WAITING, 2000);
    assertExpiresPromptly(Job.of(queue, "", null));
    deleteQueue(queue, queue);
  }

  @Test
  void jobAtTheHeadOfTheQueueExpiresAndNeverStarts() {
    String queue = createWorkerQueue("concurrency=1");
    startBlockingJob(queue);
    JobId id = assertExpiresPromptly(Job.of(queue, "", null));
    releaseLatch(queue);
    waybill.request(Job.of(queue, "", "behind it"), TIMEOUT);
    assertThat(history.awaitState(id, JobState.EXPIRED).attempts()).isEmpty();
  }

  @Test
  void jobExpiresWithinTwoSecondsWhileItIsDelayed() {
    assertExpiresPromptly(Job.of(createWorkerQueue(), "", null).withDelay(Duration.ofHours(1)));
  }

  private JobId assertExpiresPromptly(Job job) {
    JobId id = waybill.send(job.withTimeToLive(SHORT_TTL));
    JobRecord expired = history.awaitState(id, JobState.EXPIRED);
    assertThat(expired.finishedAt())
        .isBetween(expired.expiresAt(), expired.expiresAt().plusSeconds(2));
    assertThat(expired.attempts()).isEmpty();
    return id;
  }

  @Test
  void senderGetsOneExpiryNoticeUnlessItOptedOut() throws Exception {
    String queue = createPullQueue();
    try (JMSContext jms = JmsClients.connect(server)) {
      Queue replies = jms.createTemporaryQueue();
      for (boolean noticeEnabled : List.of(false, true)) {
        jms.createProducer()
            .setJMSReplyTo(replies)
            .setJMSCorrelationID("expected-" + noticeEnabled)
            .setProperty("expiryNotice", noticeEnabled)
            .setTimeToLive(SHORT_TTL.toMillis())
            .send(JmsClients.createQueue(queue), "perishable");
      }
      history.awaitCount(queue, JobState.EXPIRED, 2);
      JMSConsumer notices = jms.createConsumer(replies);
      Message notice = notices.receive(TIMEOUT.toMillis());
      assertThat(notice.getJMSCorrelationID()).isEqualTo("expected-true");
      assertThat(notice.getStringProperty("state")).isEqualTo("expired");
      assertThat(notices.receive(1500)).isNull();
    }
  }

  @Test
  void urgentJobTakesTheNextFreeSlot() {
    String queue = createWorkerQueue("concurrency=1");
    startBlockingJob(queue);
    waybill.sendAll(Collections.nCopies(1000, Job.of(queue, "hold", queue + "-slow")));
    JobId urgent = waybill.send(Job.of(queue, "", "urgent").withPriority(9));
    history.awaitState(urgent, JobState.WAITING);
    releaseLatch(queue);
    try {
      assertThat(awaitOutcome(urgent).as(String.class)).isEqualTo("urgent");
    } finally {
      deleteQueue(queue, queue + "-slow");
    }
  }

  // Deleting a queue waits for its running jobs.
  private void deleteQueue(String queue, String latchName) {
    queues.pause(queue);
    releaseLatch(latchName);
    queues.delete(queue);
  }

  @Test
  void delayedJobsStartNoSoonerThanTheyAreDue() {
    Instant opening = Instant.now().plusSeconds(1).truncatedTo(ChronoUnit.MILLIS);

    Job job = Job.of("quotes", "quote", "tea");
    JobId urgent = waybill.send(job.withPriority(9).withTimeToLive(Duration.ofSeconds(30)));
    JobId delayed = waybill.send(job.withDelay(Duration.ofSeconds(1)));
    JobId timed = waybill.send(job.withRunAt(opening));

    JobId keyed = waybill.send(job.withRunAt(opening).withIdempotencyKey("delayed"));
    assertThat(history.awaitState(urgent, JobState.SUCCEEDED).priority()).isEqualTo(9);
    for (JobId id : List.of(delayed, timed, keyed)) {
      assertThat(history.awaitState(id, JobState.SUCCEEDED).startedAt()).isAfterOrEqualTo(opening);
    }
  }

  @Test
  void jmsAndStompSendersDelayAndExpireJobsToo() throws Exception {
    String queue = createPullQueue();
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = new StompPyClient(server)) {
      jms.createProducer()
          .setDeliveryDelay(3_600_000)
          .setPriority(7)
          .send(JmsClients.createQueue(queue), "a");
      stomp.send("b", "destination:" + getAddress(queue), "delay:1h", "priority:7");
      stomp.send("c", "destination:" + getAddress(queue), "TTL:200", "priority:7");
    }
    history.awaitCount(queue, JobState.SCHEDULED, 2);
    history.awaitCount(queue, JobState.EXPIRED, 1);
    assertThat(history.getAllJobs(queue)).extracting(JobRecord::priority).containsOnly(7);
  }

  @Test
  void twentyConcurrentSendsOfOneKeyCreateOneJob() {
    Job job = Job.of("quotes", "quote", "tea").withIdempotencyKey("order-1017");
    JobId first = waybill.send(job);
    JobId second = waybill.send(job); // The same id, and no second job.

    assertThat(second).isEqualTo(first);
    String queue = createPullQueue();
    Job same = Job.of(queue, "", "same").withIdempotencyKey("K");
    Stream.generate(() ->
            CompletableFuture.runAsync(() -> waybill.send(same), run -> new Thread(run).start()))
        .limit(20)
        .toList()
        .forEach(CompletableFuture::join);
    assertDeliveredOnce(queue, "same");
  }

  @Test
  void keyOfASendThatRollsBackIsFreeForAnother() throws Exception {
    String queue = createPullQueue();
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED);
        var stomp = new StompPyClient(server)) {
      jms.createProducer()
          .setProperty("idempotencyKey", "K")
          .send(JmsClients.createQueue(queue), "A");
      stomp.send("B", "destination:" + getAddress(queue), "Idempotency-Key:K");
      jms.rollback();
    }
    waybill.send(Job.of(queue, "", "C").withIdempotencyKey("K"));
    assertDeliveredOnce(queue, "B");
  }

  private void assertDeliveredOnce(String queue, String body) {
    waybill.send(Job.of(queue, "", "last").withIdempotencyKey("another"));
    try (JMSContext jms = JmsClients.connect(server)) {
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));
      assertThat(consumer.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo(body);
      assertThat(consumer.receiveBody(String.class, TIMEOUT.toMillis())).isEqualTo("last");
    }
    history.awaitCount(queue, JobState.SUCCEEDED, 2);
  }
}
