package io.waybill.internal.policy;

import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Strings;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Decides what follows an attempt that ended without a result. */
public final class FailurePolicy {
  /** The jitter that leaves the back-off unchanged. */
  public static final double NO_JITTER = 1;

  private static final double MIN_JITTER = 0.75;

  private FailurePolicy() {}

  /** A random factor for the back-off, so that jobs that failed together do not retry together. */
  public static double nextJitter() {
    return ThreadLocalRandom.current().nextDouble(MIN_JITTER, NO_JITTER);
  }

  /**
   * A pure function of its arguments.
   *
   * @param attempt the number of the attempt that ended, from 1
   * @param request the job's pending request; a move applies at its next delivery, not here
   * @param jitter the factor for the back-off
   */
  public static FailureDecision decide(
      AttemptError error,
      QueueSettings settings,
      int attempt,
      @Nullable ControlRequest request,
      double jitter) {
    if (error instanceof AttemptError.LeaseExpired(String queue, Duration leaseTime)
        && settings.flag(Setting.NEVER_REPEAT)) {
      return new FailureDecision.Stop(
          JobState.INTERRUPTED,
          "Lease expired after %s on queue %s, which has neverRepeat=true"
              .formatted(Durations.format(leaseTime), queue));
    }
    if (request != null && request.isCancellation()) {
      return new FailureDecision.Stop(JobState.CANCELLED, request.describeCancellation());
    }
    return switch (error) {
      case AttemptError.Rejected(String reason) ->
          new FailureDecision.Stop(
              JobState.CANCELLED, "Rejected: " + Strings.truncate(reason, Limits.LINE_LENGTH));
      case AttemptError.Snoozed(Duration delay) -> new FailureDecision.Snooze(delay);
      case AttemptError.GaveUp _, AttemptError.InvalidBody _ -> new FailureDecision.Fail();
      case AttemptError.LeaseExpired _ -> retryOrFail(settings, attempt, Duration.ZERO);
      case AttemptError.Retryable(Duration minDelay) -> {
        long backOffMillis = (long) (settings.retryDelayAfter(attempt).toMillis() * jitter);
        yield retryOrFail(
            settings, attempt, Duration.ofMillis(Math.max(backOffMillis, minDelay.toMillis())));
      }
    };
  }

  private static FailureDecision retryOrFail(QueueSettings settings, int attempt, Duration delay) {
    return settings.allowsRetryAfter(attempt)
        ? new FailureDecision.Retry(delay)
        : new FailureDecision.Fail();
  }
}
