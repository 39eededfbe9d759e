package io.waybill.internal.policy;

import io.waybill.JobState;
import java.time.Duration;

/** The result of {@link FailurePolicy}. */
public sealed interface FailureDecision {
  /** The next attempt is due after the delay. */
  record Retry(Duration delay) implements FailureDecision {}

  /** The same attempt runs again after the delay. */
  record Snooze(Duration delay) implements FailureDecision {}

  /** The job ends as failed. */
  record Fail() implements FailureDecision {}

  /** The job ends as cancelled or interrupted. */
  record Stop(JobState state, String reason) implements FailureDecision {}
}
