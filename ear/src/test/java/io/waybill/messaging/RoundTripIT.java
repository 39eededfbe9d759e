package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Received;
import io.waybill.harness.JmsClients;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Round trips through the facade. */
class RoundTripIT extends AbstractMessagingTest {
  @Test
  void resultIsReturnedSynchronouslyAsAFutureOrByAwait() throws Exception {
    Job job = Job.of("quotes", "quote", "tea");
    String price = waybill.request(job, Duration.ofSeconds(20)).as(String.class);

    Future<Outcome> soon = waybill.requestAsync(job, Duration.ofSeconds(20));

    JobId id = waybill.send(job);
    Outcome later = waybill.await(id, Duration.ofSeconds(20));

    assertThat(List.of(price, soon.get().as(String.class), later.as(String.class)))
        .containsOnly("tea costs 3");
  }

  @Test
  void manyAsynchronousRequestsRunConcurrently() throws Exception {
    String queue = createWorkerQueue();
    queues.pause(queue);
    List<Future<Outcome>> outcomes = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      outcomes.add(waybill.requestAsync(Job.of(queue, "", "n" + i), TIMEOUT));
    }
    history.awaitCount(queue, JobState.WAITING, 40);
    queues.resume(queue);
    for (int i = 0; i < 40; i++) {
      assertThat(outcomes.get(i).get().as(String.class)).isEqualTo("n" + i);
    }
  }

  @Test
  void finalFailureCarriesItsError() {
    Outcome outcome = waybill.request(Job.of(createWorkerQueue(), "give-up", null), TIMEOUT);
    assertThat(outcome)
        .isInstanceOfSatisfying(
            Outcome.Failed.class, failed -> assertThat(failed.error()).contains("out of stock"));
    assertThat(awaitOutcome(outcome.id())).isEqualTo(outcome);
  }

  @Test
  void jobThatExceedsItsTimeToLiveIsReportedExpired() {
    Job job = Job.of(createPullQueue(), "", null).withTimeToLive(Duration.ofMillis(200));
    assertThat(waybill.request(job, TIMEOUT)).isInstanceOf(Outcome.Expired.class);
  }

  @Test
  void cancellationReachesTheCaller() throws Exception {
    String queue = createPullQueue();
    Future<Outcome> outcome = waybill.requestAsync(Job.of(queue, "", null), TIMEOUT);
    JobId id = awaitSingleJob(queue, JobState.WAITING).id();
    jobs.cancel(id);
    assertThat(outcome.get()).isEqualTo(new Outcome.Cancelled(id, "Cancelled by admin"));
  }

  @Test
  void timeOutNamesAJobThatThenExpires() {
    Outcome outcome = waybill.request(Job.of(createPullQueue(), "", null), Duration.ofMillis(200));
    assertThat(outcome).isInstanceOf(Outcome.TimedOut.class);
    assertThat(awaitOutcome(outcome.id())).isInstanceOf(Outcome.Expired.class);
  }

  @Test
  void jobThatFinishesAfterItsCallerTimedOutIsLateAndSendsANotice() {
    String queue = createWorkerQueue();
    createQueue("reversals", "pull=true");
    waybill.request(Job.of(queue, "", "warm-up"), TIMEOUT);
    Job booking = Job.of(queue, "hold", queue);

    Outcome outcome = waybill.request(booking.withLateNoticeTo("reversals"), Duration.ofSeconds(2));

    releaseLatch(queue);
    assertThat(outcome).isInstanceOf(Outcome.TimedOut.class);
    assertThat(history.awaitState(outcome.id(), JobState.SUCCEEDED).late()).isTrue();
    Received notice = waybill.receive("reversals", TIMEOUT).orElseThrow();
    waybill.complete(notice.lease(), null);
    assertThat(notice.action()).isEqualTo("late");
    assertThat(notice.body().text()).isEqualTo("let through");
    assertThat(waybill.find(notice.id()).orElseThrow().parent()).isEqualTo(outcome.id());
  }

  @Test
  void sentJobThatAsksForALateNoticeGetsOneToo() {
    String queue = createWorkerQueue();
    String notices = createPullQueue();
    Duration deadline = Duration.ofSeconds(2);
    JobId id =
        waybill.send(
            Job.of(queue, "hold", queue).withTimeToLive(deadline).withLateNoticeTo(notices));
    assertThat(waybill.await(id, deadline)).isInstanceOf(Outcome.TimedOut.class);
    releaseLatch(queue);
    assertThat(history.awaitState(id, JobState.SUCCEEDED).late()).isTrue();
    assertThat(awaitSingleJob(notices, JobState.WAITING).parent()).isEqualTo(id);
  }

  @Test
  void requestInsideATransactionFailsImmediatelyWithTheReason() {
    assertThat(waybill.request(Job.of(createWorkerQueue(), "ask", null), TIMEOUT).as(String.class))
        .contains("inside a transaction");
  }

  @Test
  void repeatedRequestWithOneKeyGetsTheFirstResult() {
    String queue = createWorkerQueue();
    for (String body : List.of("first", "second")) {
      Job job = Job.of(queue, "", body).withIdempotencyKey("once");
      assertThat(waybill.request(job, TIMEOUT).as(String.class)).isEqualTo("first");
    }
  }

  @Test
  void plainJmsConsumerRepliesLongAfterItAcknowledged() throws Exception {
    String queue = createPullQueue();
    Future<Outcome> outcome = waybill.requestAsync(Job.of(queue, "", "ping"), TIMEOUT);
    try (JMSContext jms = JmsClients.connect(server)) {
      Message request =
          jms.createConsumer(JmsClients.createQueue(queue)).receive(TIMEOUT.toMillis());
      awaitSingleJob(queue, JobState.SUCCEEDED);
      await().during(Duration.ofMillis(500)).until(() -> !outcome.isDone());
      jms.createProducer()
          .setJMSCorrelationID(request.getJMSMessageID())
          .send(request.getJMSReplyTo(), "pong");
    }
    assertThat(outcome.get().as(String.class)).isEqualTo("pong");
  }
}
