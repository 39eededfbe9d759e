package io.waybill.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import io.waybill.harness.TestServers;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An operator's commands and queries on a single job. */
class OperatorIT extends AbstractOutcomeWorkerTest {
  @Test
  void cancelledJobNeverStartsWhereverItWaited() {
    queues.put("moody-cancel", Map.of("concurrency", "2"));
    Job job = Job.of("moody-cancel", "echo", "x");
    JobId holder = startBlockingJob(Job.of("moody-cancel", "linger", "x").withOrderKey("k"));
    JobId behindKey = waybill.send(job.withOrderKey("k"));
    JobId scheduled = waybill.send(job.withDelay(Duration.ofHours(1)));
    JobId unserved = waybill.send(Job.of("moody-cancel", "unknown", "x"));

    assertThat(cancelAndAwait(scheduled).attempts()).isEmpty();
    assertThat(cancelAndAwait(unserved).attempts()).isEmpty();
    cancelAndAwait(behindKey);
    cancelAndAwait(holder);

    sendAndAwait(job.withOrderKey("k"), JobState.SUCCEEDED);
    assertThat(history.awaitState(behindKey, JobState.CANCELLED).attempts()).isEmpty();
  }

  @Test
  void jobBetweenAttemptsCanBeMovedAndThenCancelled() {
    queues.put("moody-left", Map.of("retryDelay", "1h"));
    queues.put("moody-right", Map.of());
    JobId id = sendAndAwait(Job.of("moody-left", "fail-once", "1"), JobState.RETRYING).id();

    jobs.move(id, " Moody-Right ");

    history.awaitCount("moody-right", JobState.RETRYING, 1);
    assertThat(jobs.why(id)).startsWith("It is due at");
    assertThat(cancelAndAwait(id).queue()).isEqualTo("moody-right");
  }

  @Test
  void manuallyRetriedJobKeepsItsHeadersAndItsReplyAddress() throws JMSException {
    queues.put("moody-again", Map.of("maxAttempts", "1"));
    try (JMSContext jms = JmsClients.connect(TestServers.getShared())) {
      Queue replies = jms.createTemporaryQueue();
      JMSConsumer consumer = jms.createConsumer(replies);
      jms.createProducer()
          .setPriority(7)
          .setJMSCorrelationID("by-hand")
          .setJMSReplyTo(replies)
          .setProperty("action", "fail-once")
          .setProperty("tray", 2)
          .send(JmsClients.createQueue("moody-again"), "1");
      assertThat(consumer.receive(TIMEOUT.toMillis()).getStringProperty("state"))
          .isEqualTo("failed");
      JobId id = history.getAllJobs("moody-again").get(0).id();

      jobs.retry(id);

      Message reply = consumer.receive(TIMEOUT.toMillis());
      assertThat(reply.getJMSCorrelationID()).isEqualTo("by-hand");
      assertThat(reply.getBody(String.class)).contains("moody-again by-hand", "tray=2");
      assertThat(history.awaitState(id, JobState.SUCCEEDED).priority()).isEqualTo(7);
    }
  }

  @Test
  void resendRunsAnEditedCopyAndKeepsTheOriginal() {
    queues.put("moody-edit", Map.of());
    JobRecord original = sendAndAwait(Job.of("moody-edit", "give-up", "typo"), JobState.FAILED);

    JobId copy = jobs.resend(original.id(), Body.of("valid"));

    assertThat(history.awaitState(copy, JobState.SUCCEEDED).parent()).isEqualTo(original.id());
    assertThat(waybill.find(original.id())).contains(original);
    assertThat(jobs.body(original.id()).text()).isEqualTo("typo");
    assertThatThrownBy(() -> jobs.cancel(copy)).hasMessageContaining("already ended");
  }

  @Test
  void whyNamesWhatBlocksAJob() {
    queues.put("moody-why", Map.of("concurrency", "1"));
    Job job = Job.of("moody-why", "echo", "x");
    JobId holder = startBlockingJob(Job.of("moody-why", "linger", "x").withOrderKey("k"));
    waybill.send(job);
    JobId second = waybill.send(job);

    assertThat(jobs.why(second)).contains("busy, with 1 job ahead");
    assertThat(sendAndGetWaitReason(job.withOrderKey("k"))).contains("behind job " + holder);
    assertThat(sendAndGetWaitReason(job.withDelay(Duration.ofHours(1)))).startsWith("It is due at");
    assertThat(sendAndGetWaitReason(Job.of("moody-why", "unknown", "x")))
        .contains("no worker", "unknown");
    queues.pause("moody-why");
    assertThat(jobs.why(second)).contains("Paused by admin");
    cancelAndAwait(holder);
  }

  @Test
  void whyNamesTheRateLimit() {
    queues.put("moody-hourly", Map.of("rateLimit", "1", "ratePeriod", "1h"));
    Job job = Job.of("moody-hourly", "echo", "x");
    sendAndAwait(job, JobState.SUCCEEDED);

    assertThat(sendAndGetWaitReason(job)).contains("rate limit of 1 in 1h");
  }

  private String sendAndGetWaitReason(Job job) {
    return jobs.why(waybill.send(job));
  }
}
