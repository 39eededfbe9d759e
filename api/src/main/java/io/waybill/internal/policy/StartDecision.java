package io.waybill.internal.policy;

import io.waybill.Failure;
import io.waybill.JobState;

/** The result of {@link StartPolicy}. */
public sealed interface StartDecision {
  /** The job may start. */
  record Start() implements StartDecision {}

  /** The job leaves its queue without starting. */
  sealed interface Skip extends StartDecision {}

  /** The job ends as expired. */
  record Expire() implements Skip {}

  /** The job ends as cancelled or interrupted. */
  record Stop(JobState state, String reason) implements Skip {}

  /** The job ends as failed, without an attempt. */
  record Fail(Failure failure) implements Skip {}

  /** The job is sent to another queue. */
  record Move(String targetQueue, String operator) implements Skip {}

  /** The job is held for its queue's next batch. */
  record Collect() implements Skip {}
}
