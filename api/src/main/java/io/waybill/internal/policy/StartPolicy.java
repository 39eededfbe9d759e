package io.waybill.internal.policy;

import io.waybill.Failure;
import io.waybill.JobState;
import io.waybill.internal.binding.BodyBindingException;
import java.time.Instant;

/** Decides whether a job may start, and in which state a job waits until then. */
public final class StartPolicy {
  private static final StartDecision START = new StartDecision.Start();

  private StartPolicy() {}

  /** The first condition that holds decides, in the order of the components. */
  public static StartDecision decide(StartConditions conditions) {
    ControlRequest request = conditions.controlRequest();
    if (request != null) {
      String targetQueue = request.moveTo();
      return targetQueue == null
          ? new StartDecision.Stop(JobState.CANCELLED, request.describeCancellation())
          : new StartDecision.Move(targetQueue, request.operator());
    }
    String bodyError = conditions.bodyError();
    if (bodyError != null) {
      return new StartDecision.Fail(Failure.of(BodyBindingException.TYPE, bodyError));
    }
    if (conditions.expired()) {
      return new StartDecision.Expire();
    }
    if (conditions.queueDeleted()) {
      return new StartDecision.Stop(JobState.CANCELLED, "Its queue was deleted");
    }
    if (conditions.batchItem()) {
      return new StartDecision.Collect();
    }
    if (conditions.crashLimitReached()) {
      return new StartDecision.Stop(
          JobState.INTERRUPTED, "The server died each of the three times that this job started");
    }
    return START;
  }

  /** The state of a pending job that has no failed attempt to retry. */
  public static JobState getInitialState(Instant dueAt, Instant now) {
    return dueAt.isAfter(now) ? JobState.SCHEDULED : JobState.WAITING;
  }
}
