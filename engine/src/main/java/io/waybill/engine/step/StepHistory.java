package io.waybill.engine.step;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What steps need from the rest of the server. A method that needs the database throws {@code
 * UNAVAILABLE} while it is down.
 */
public interface StepHistory {
  /** Returns the job's steps, once all steps and signals committed so far are in the history. */
  List<StepRecord> loadSteps(JobId id);

  @Nullable SignalRecord findSignal(JobId id, String name);

  /** Returns {@code TimedOut} for an unfinished job. */
  Outcome findOutcome(JobId id);

  /** Sends the job for {@code application}, in the thread's JTA transaction. */
  JobId sendJob(Job job, String application);

  /** Returns the canonical name of a queue that can receive a job, or throws. */
  String resolveQueue(Job job);

  /**
   * Whether a job of this queue and action has ever called {@link io.waybill.Attempt#onFailure}.
   */
  boolean hasHandlers(String queue, String action);

  /** Makes {@link #hasHandlers} true on every node, durably. */
  void markHasHandlers(String queue, String action);
}
