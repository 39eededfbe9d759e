package io.waybill.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.QueueSettings;
import io.waybill.Verdict;
import io.waybill.internal.binding.BodyBindingException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailurePolicyTest {
  private static final QueueSettings SETTINGS =
      QueueSettings.DEFAULTS.with(
          Map.of("maxAttempts", "6", "retryDelay", "10s", "maxRetryDelay", "1m"));
  private static final QueueSettings NEVER_REPEAT = SETTINGS.with(Map.of("neverRepeat", "true"));
  private static final AttemptError EXCEPTION = new AttemptError.Retryable(Duration.ZERO);
  private static final AttemptError LEASE_EXPIRED =
      new AttemptError.LeaseExpired("orders", Duration.ofSeconds(30));
  private static final ControlRequest CANCEL =
      new ControlRequest(new JobId(new UUID(1, 2)), "orders", 0, null, "admin");

  @ParameterizedTest
  @CsvSource({"1, 10", "2, 20", "3, 40", "4, 60", "5, 60"})
  void backOffDoublesUpToItsLimit(int attempt, int expectedSeconds) {
    assertThat(decide(EXCEPTION, SETTINGS, attempt))
        .isEqualTo(new FailureDecision.Retry(Duration.ofSeconds(expectedSeconds)));
  }

  @Test
  void jitterShortensTheBackOffButNotTheMinimumDelay() {
    var retryAfter = new AttemptError.Retryable(Duration.ofSeconds(9));

    assertThat(FailurePolicy.decide(EXCEPTION, SETTINGS, 1, null, 0.75))
        .isEqualTo(new FailureDecision.Retry(Duration.ofMillis(7500)));
    assertThat(FailurePolicy.decide(retryAfter, SETTINGS, 1, null, 0.75))
        .isEqualTo(new FailureDecision.Retry(Duration.ofSeconds(9)));
  }

  @Test
  void jobFailsWhenNoRetryIsAllowedOrUseful() {
    assertThat(
            List.of(
                decide(EXCEPTION, SETTINGS, 6),
                decide(LEASE_EXPIRED, SETTINGS, 6),
                decide(EXCEPTION, NEVER_REPEAT, 1),
                decide(new AttemptError.GaveUp(), SETTINGS, 1),
                decide(new AttemptError.InvalidBody(), SETTINGS, 1)))
        .containsOnly(new FailureDecision.Fail());
  }

  @Test
  void snoozeNeedsNoRemainingAttempt() {
    assertThat(decide(new AttemptError.Snoozed(Duration.ofMinutes(5)), NEVER_REPEAT, 6))
        .isEqualTo(new FailureDecision.Snooze(Duration.ofMinutes(5)));
  }

  @Test
  void rejectedJobIsCancelled() {
    assertThat(decide(new AttemptError.Rejected("duplicate"), SETTINGS, 1))
        .isEqualTo(new FailureDecision.Stop(JobState.CANCELLED, "Rejected: duplicate"));
  }

  @Test
  void cancellationEndsTheJobAndAMoveDoesNot() {
    var move = new ControlRequest(CANCEL.id(), "orders", 0, "returns", "admin");

    assertThat(FailurePolicy.decide(EXCEPTION, SETTINGS, 1, CANCEL, 1))
        .isEqualTo(new FailureDecision.Stop(JobState.CANCELLED, "Cancelled by admin"));
    assertThat(FailurePolicy.decide(EXCEPTION, SETTINGS, 1, move, 1))
        .isInstanceOf(FailureDecision.Retry.class);
  }

  @Test
  void expiredLeaseIsRetriedAtOnceUnlessTheQueueNeverRepeats() {
    assertThat(decide(LEASE_EXPIRED, SETTINGS, 1))
        .isEqualTo(new FailureDecision.Retry(Duration.ZERO));
    assertThat(FailurePolicy.decide(LEASE_EXPIRED, NEVER_REPEAT, 1, CANCEL, 1))
        .isEqualTo(
            new FailureDecision.Stop(
                JobState.INTERRUPTED,
                "Lease expired after 30s on queue orders, which has neverRepeat=true"));
  }

  @Test
  void verdictAppliesWhateverTheWorkerThrew() {
    var giveUp = new Verdict(Verdict.Kind.GIVE_UP, "out of stock", Duration.ZERO);

    assertThat(AttemptError.of(new IOException("reset"), giveUp))
        .isEqualTo(new AttemptError.GaveUp());
    assertThat(AttemptError.of(new IOException("reset"), null)).isEqualTo(EXCEPTION);
    assertThat(AttemptError.of(new BodyBindingException("not JSON"), null))
        .isEqualTo(new AttemptError.InvalidBody());
  }

  private static FailureDecision decide(AttemptError error, QueueSettings settings, int attempt) {
    return FailurePolicy.decide(error, settings, attempt, null, FailurePolicy.NO_JITTER);
  }
}
