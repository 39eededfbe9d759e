package io.waybill.internal.policy;

import io.waybill.JobId;
import org.jspecify.annotations.Nullable;

/**
 * A persisted cancel or move request, applied by the next component that receives the job's
 * message.
 *
 * @param moveTo the target queue; null to cancel the job
 */
public record ControlRequest(
    JobId id, String queue, int run, @Nullable String moveTo, String operator) {
  /** Whether the request is for the given run of the job in the given queue. */
  public boolean appliesTo(String jobQueue, int jobRun) {
    return run == jobRun && queue.equals(jobQueue);
  }

  /** Whether it cancels the job instead of moving it. */
  public boolean isCancellation() {
    return moveTo == null;
  }

  String describeCancellation() {
    return "Cancelled by " + operator;
  }
}
