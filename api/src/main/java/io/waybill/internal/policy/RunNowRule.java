package io.waybill.internal.policy;

import io.waybill.BulkOperation.Kind;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.WaybillException;

/** The precondition of run-now, for the server and the test kit. */
public final class RunNowRule {
  private RunNowRule() {}

  /** Throws a conflict unless a job in {@code state} waits for a due time. */
  public static void checkState(JobId id, JobState state) {
    if (!Kind.RUN_NOW.appliesTo(state)) {
      throw WaybillException.conflict(
          "Job %s is %s; only a scheduled or retrying job can be run now", id, state);
    }
  }
}
