package io.waybill.control;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The settings that decide when a queue's jobs start. */
class PolicyIT extends AbstractOutcomeWorkerTest {
  @Test
  void retryDelayIsCapped() {
    queues.put("moody-capped", Map.of("retryDelay", "1h", "maxRetryDelay", "200ms"));

    JobRecord job = sendAndAwait(Job.of("moody-capped", "fail-once", "1"), JobState.SUCCEEDED);

    assertThat(
            Duration.between(job.attempts().get(0).startedAt(), job.attempts().get(1).startedAt()))
        .isGreaterThan(Duration.ofMillis(140));
  }

  @Test
  void rateLimitSpacesStartsUntilItIsLifted() {
    queues.put("moody-rate", Map.of("rateLimit", "20"));
    Job job = Job.of("moody-rate", "echo", "x");
    waybill.sendAll(nCopies(21, job));
    history.awaitCount("moody-rate", JobState.SUCCEEDED, 21);
    List<Instant> starts =
        history.getAllJobs("moody-rate").stream().map(JobRecord::startedAt).sorted().toList();
    assertThat(Duration.between(starts.get(0), starts.get(20)))
        .isGreaterThan(Duration.ofMillis(850));

    queues.put("moody-rate", Map.of("ratePeriod", "1d"));
    waybill.sendAll(nCopies(50, job));
    queues.put("moody-rate", Map.of("rateLimit", "0"));

    history.awaitCount("moody-rate", JobState.SUCCEEDED, 71);
  }

  @Test
  void jobsOfOneKeyRunInOrderThroughRetriesAndBlockNoOtherKey() {
    queues.put("moody-keys", Map.of("retryDelay", "20ms"));
    JobId stuck = startBlockingJob(Job.of("moody-keys", "linger", "x").withOrderKey("stuck"));
    waybill.sendAll(nCopies(20, Job.of("moody-keys", "echo", "x").withOrderKey("stuck")));

    List<JobId> sent =
        waybill.sendAll(
            IntStream.range(0, 30)
                .mapToObj(i -> Job.of("moody-keys", i % 5 == 0 ? "fail-once" : "echo", "1"))
                .map(job -> job.withOrderKey("free"))
                .toList());

    history.awaitCount("moody-keys", JobState.SUCCEEDED, 30);
    assertThat(
            history.getAllJobs("moody-keys").stream()
                .filter(job -> job.state() == JobState.SUCCEEDED)
                .sorted(Comparator.comparing(JobRecord::finishedAt))
                .map(JobRecord::id))
        .containsExactlyElementsOf(sent);
    cancelAndAwait(stuck);
    history.awaitCount("moody-keys", JobState.SUCCEEDED, 50);
  }

  @Test
  void smallJobDoesNotOvertakeALargeOneOfItsKey() {
    queues.put("moody-sizes", Map.of());
    queues.pause("moody-sizes");
    List<JobId> sent =
        IntStream.range(0, 40)
            .mapToObj(i -> Job.of("moody-sizes", "echo", new byte[i % 4 == 1 ? 400_000 : 10]))
            .map(job -> waybill.send(job.withOrderKey("one")))
            .toList();

    queues.resume("moody-sizes");

    history.awaitCount("moody-sizes", JobState.SUCCEEDED, sent.size());
    assertThat(
            history.getAllJobs("moody-sizes").stream()
                .sorted(Comparator.comparing(JobRecord::startedAt))
                .map(JobRecord::id))
        .containsExactlyElementsOf(sent);
  }

  @Test
  void neverRepeatQueueRetriesOnlyManually() {
    queues.put("moody-once", Map.of("neverRepeat", "true"));
    JobRecord failed = sendAndAwait(Job.of("moody-once", "fail-once", "1"), JobState.FAILED);
    assertThat(failed.attempts()).hasSize(1);

    jobs.retry(failed.id());

    assertThat(history.awaitState(failed.id(), JobState.SUCCEEDED).attempts()).hasSize(2);
  }

  @Test
  void circuitBreakerPausesReportsTheReasonProbesAndResumes() {
    queues.put(
        "moody-breaker", Map.of("concurrency", "1", "breakerFailures", "3", "breakerProbe", "1h"));
    waybill.sendAll(nCopies(5, Job.of("moody-breaker", "give-up", "x")));
    JobId good = waybill.send(Job.of("moody-breaker", "give-up", "valid"));

    history.awaitCount("moody-breaker", JobState.FAILED, 3);
    assertThat(jobs.why(good)).contains("3 failures in a row", "No such customer");
    await()
        .during(Duration.ofMillis(500))
        .until(() -> queues.get("moody-breaker").counts().get(JobState.WAITING) == 3);
    queues.put("moody-breaker", Map.of("breakerProbe", "100ms"));

    history.awaitState(good, JobState.SUCCEEDED);
    assertThat(queues.get("moody-breaker").paused()).isFalse();
  }

  @Test
  void urgentJobTakesTheNextFreeSlotAheadOfAThousandSlowOnes() {
    queues.put("moody-urgent", Map.of("concurrency", "1"));
    JobId running = startBlockingJob(Job.of("moody-urgent", "linger", "x"));
    waybill.sendAll(nCopies(1000, Job.of("moody-urgent", "slow", "200")));
    JobId urgent = waybill.send(Job.of("moody-urgent", "echo", "x").withPriority(9));

    cancelAndAwait(running);

    Instant started = history.awaitState(urgent, JobState.SUCCEEDED).startedAt();
    queues.pause("moody-urgent");
    assertThat(history.getAllJobs("moody-urgent"))
        .filteredOn(job -> job.startedAt() != null && job.startedAt().isBefore(started))
        .extracting(JobRecord::id)
        .containsExactly(running);
  }
}
