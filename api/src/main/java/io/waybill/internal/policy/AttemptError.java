package io.waybill.internal.policy;

import io.waybill.Verdict;
import io.waybill.internal.binding.BodyBindingException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Why an attempt ended without a result: the input of {@link FailurePolicy}. */
public sealed interface AttemptError {
  /** An exception, a NACK or a failure that a client reports. */
  record Retryable(Duration minDelay) implements AttemptError {}

  /** The worker gave up. */
  record GaveUp() implements AttemptError {}

  /** The body does not bind to the worker's parameter. */
  record InvalidBody() implements AttemptError {}

  /** The worker rejected the job. */
  record Rejected(String reason) implements AttemptError {}

  /** The worker postponed the job. */
  record Snoozed(Duration delay) implements AttemptError {}

  /** A pulling client neither finished the job nor renewed its lease. */
  record LeaseExpired(String queue, Duration leaseTime) implements AttemptError {}

  /** Classifies a worker's exception. The verdict applies even if the worker did not throw it. */
  static AttemptError of(Throwable thrown, @Nullable Verdict verdict) {
    boolean invalidBody = thrown instanceof BodyBindingException;
    if (verdict == null) {
      return invalidBody ? new InvalidBody() : new Retryable(Duration.ZERO);
    }
    return switch (verdict.kind()) {
      case REJECT -> new Rejected(Objects.requireNonNullElse(verdict.getMessage(), ""));
      case SNOOZE -> new Snoozed(verdict.delay());
      case GIVE_UP -> invalidBody ? new InvalidBody() : new GaveUp();
      case RETRY -> invalidBody ? new InvalidBody() : new Retryable(verdict.delay());
    };
  }
}
