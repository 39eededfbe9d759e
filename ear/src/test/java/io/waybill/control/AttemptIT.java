package io.waybill.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Failure;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobRecord.LogLine;
import io.waybill.JobRecord.Progress;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.harness.TestServers;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a worker can do with its attempt. */
class AttemptIT extends AbstractOutcomeWorkerTest {
  private static final String QUEUE = "moody-attempts";

  @BeforeEach
  void createQueue() {
    queues.put(QUEUE, Map.of("retryDelay", "10ms"));
  }

  @Test
  void runningJobShowsItsProgressAndSeesThatItIsCancelled() {
    JobRecord running = sendAndAwait(Job.of(QUEUE, "linger", "Page 4"), JobState.RUNNING);
    assertThat(running.progress()).isEqualTo(new Progress(40, "Page 4"));

    JobRecord cancelled = cancelAndAwait(running.id());

    assertThat(cancelled.error()).isEqualTo("Cancelled by admin");
    assertThat(cancelled.log()).extracting(LogLine::text).containsExactly("Began", "Tidied up");
    assertThat(cancelled.attempts()).hasSize(1);
  }

  @Test
  void givingUpFailsTheJobWithoutARetry() {
    JobRecord job = sendAndAwait(Job.of(QUEUE, "give-up", "x"), JobState.FAILED);

    assertThat(job.error()).contains("No such customer");
    // A verdict is an expected outcome, which the container must not log as a bean failure.
    assertThat(TestServers.getShared().readOutput()).doesNotContain("Verdict: No such customer");
    assertThat(job.attempts()).hasSize(1);
  }

  @Test
  void rejectedJobIsCancelledAndCountsAsNoFailure() {
    JobRecord job = sendAndAwait(Job.of(QUEUE, "reject", "Not ours"), JobState.CANCELLED);

    assertThat(job.error()).isEqualTo("Rejected: Not ours");
    assertThat(job.attempts()).singleElement().satisfies(only -> assertThat(only.error()).isNull());
  }

  @Test
  void snoozingCountsNoAttempt() {
    queues.put("moody-snooze", Map.of("maxAttempts", "1"));

    JobRecord job = sendAndAwait(Job.of("moody-snooze", "snooze", "400"), JobState.SUCCEEDED);

    assertThat(jobs.result(job.id()).text()).isEqualTo("attempt 1");
    assertThat(Duration.between(job.submittedAt(), job.finishedAt()))
        .isGreaterThan(toDuration(399));
  }

  @Test
  void hugeErrorMessageIsTruncatedVisiblyAndKeepsItsRootCause() {
    JobRecord job = sendAndAwait(Job.of(QUEUE, "fail-once", "8000000"), JobState.SUCCEEDED);

    Failure failure = job.attempts().get(0).error();
    assertThat(failure.type()).isEqualTo(ArithmeticException.class.getName());
    assertThat(failure.message()).endsWith("[cut: 7999000 more characters]");
    assertThat(failure.trace())
        .contains("IllegalStateException")
        .hasSizeLessThan(Limits.ERROR_LENGTH + 100);
  }

  @Test
  void errorWithoutAMessageIsRetriedLikeAnyOther() {
    JobRecord job = sendAndAwait(Job.of(QUEUE, "fail-once", "0"), JobState.SUCCEEDED);

    assertThat(job.attempts().get(0).error().summary()).isEqualTo("java.lang.ArithmeticException");
  }

  @Test
  void jobSentByAWorkerIsLinkedToItsParent() {
    JobId parent = sendAndAwait(Job.of(QUEUE, "spawn", "x"), JobState.SUCCEEDED).id();

    JobRecord child =
        history.awaitSingleJob(
            JobQuery.ALL.where(JobQuery.Field.PARENT, parent.toString()), JobState.SUCCEEDED);

    assertThat(child.parent()).isEqualTo(parent);
    assertThat(child.id()).hasToString(jobs.result(parent).text());
  }

  @Test
  void jobsSentByAWorkerDoNotInheritItsIdempotencyKey() {
    String queue = "moody-split";
    queues.put(queue, Map.of());

    JobId parent =
        waybill.send(
            Job.of(queue, "split", "own-key")
                .withIdempotencyKey("order-1")
                .withProperty("region", "north"));

    history.awaitCount(queue, JobState.SUCCEEDED, 5);
    assertThat(history.getAllJobs(queue))
        .filteredOn(job -> parent.equals(job.parent()))
        .allMatch(job -> "north".equals(job.properties().get("region")))
        .extracting(job -> job.properties().get("idempotencyKey"))
        .containsExactlyInAnyOrder(null, null, null, "own-key");
  }

  @Test
  void transactionLastsAsLongAsTheQueuesTimeLimit() {
    queues.put("patient-long", Map.of("timeLimit", "6h"));

    String seconds =
        waybill.request(Job.of("patient-long", "timeout", "x"), TIMEOUT).as(String.class);

    assertThat(Duration.ofSeconds(Long.parseLong(seconds))).isGreaterThan(Duration.ofHours(6));
  }

  @Test
  void attemptPastTheTimeLimitIsInterruptedAndFails() {
    queues.put("patient-short", Map.of("timeLimit", "300ms", "maxAttempts", "1"));

    JobRecord job = sendAndAwait(Job.of("patient-short", "hang", "x"), JobState.FAILED);

    assertThat(job.error()).contains("Time limit", "300ms");
    assertThat(job.duration()).isGreaterThanOrEqualTo(toDuration(300));
  }

  private static Duration toDuration(long millis) {
    return Duration.ofMillis(millis);
  }
}
