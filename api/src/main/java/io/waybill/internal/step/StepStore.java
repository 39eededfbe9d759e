package io.waybill.internal.step;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One job's durable steps, for one attempt. A method that cannot complete throws the {@link
 * Verdict} with which the attempt ends.
 */
public interface StepStore {
  /** The unit of work of one step. Closing it without a commit rolls it back. */
  interface StepTransaction extends AutoCloseable {
    /** Stores {@code step}, atomically with the transactional work since the start. */
    void commit(StepRecord step);

    @Override
    default void close() {}
  }

  /** Returns every step that earlier attempts have stored. */
  List<StepRecord> loadSteps();

  /** Returns null unless the signal has arrived. It may miss one that came during the attempt. */
  @Nullable SignalRecord findSignal(String name);

  /** Returns the outcome of a job from {@link #sendJob}; {@code TimedOut} if it is unfinished. */
  Outcome findOutcome(JobId id);

  /** Called before the code of the step {@code running}. */
  StepTransaction beginStep(StepRecord running);

  /** Stores the step outside any transaction. */
  void saveStep(StepRecord step);

  /** Sends {@code job} atomically with the step that waits for it, and returns that step. */
  StepRecord sendJob(Job job, Function<JobId, StepRecord> stepFactory);

  /** Stores the step with its handler, in place of a handler of the same step name. */
  void saveHandler(StepRecord step, Job handler);
}
