package io.waybill;

import java.util.List;
import java.util.Map;

/**
 * Searches the history and acts on single jobs. Injectable and remote, like {@link Waybill}. The
 * methods that change something are refused inside a transaction.
 */
public interface Jobs {
  /** One page of the matching jobs. */
  Page<JobRecord> search(JobQuery query);

  /**
   * The exact number of matches in each state, ignoring the query's own states and cursor. It
   * includes everything that was committed before the call, and throws {@code UNAVAILABLE} if the
   * history cannot catch up within 30 seconds. With a filter on a value, its cost grows with the
   * number of jobs that have the value.
   */
  Map<JobState, Long> counts(JobQuery query);

  /** The body as it was sent. Close it after use. */
  Body body(JobId id);

  /** What the worker returned. Close it after use. */
  Body result(JobId id);

  /** A one-sentence explanation of the job's current state. */
  String why(JobId id);

  /** Cancels a job that has not started, or asks a running one to stop. */
  JobRecord cancel(JobId id);

  /** Runs a finished job again under the same id. */
  JobRecord retry(JobId id);

  /**
   * Makes a scheduled or retrying job due. Its queue's pause and limits, its order key and its
   * dependencies still apply. Throws {@code CONFLICT} for a job in any other state.
   */
  JobRecord runNow(JobId id);

  /** Moves a job that has not started to another queue. */
  JobRecord move(JobId id, String queue);

  /** Marks a failed or interrupted job as resolved. */
  JobRecord dismiss(JobId id);

  /**
   * Sends a copy of the job with another body, as a child of the original, which is not changed.
   */
  JobId resend(JobId id, Body body);

  /** The job's steps, in the order in which they started. */
  List<StepRecord> listSteps(JobId id);

  /** The signals that the job has received, oldest first. */
  List<SignalRecord> listSignals(JobId id);

  /** Like {@link #retry}, but the step {@code step} and all later steps run again. */
  JobRecord restartFromStep(JobId id, String step);

  /** A job group, with counts that include everything that was committed before the call. */
  JobGroup group(JobId id);

  /** Seals a group and cancels its unfinished members. A large group continues after the call. */
  JobGroup cancelGroup(JobId id);

  /**
   * Retries a group's failed, interrupted and expired members, except dismissed ones. A large group
   * continues after the call.
   */
  JobGroup retryGroup(JobId id);
}
