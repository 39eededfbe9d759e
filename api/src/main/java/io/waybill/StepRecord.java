package io.waybill;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One step of a job.
 *
 * @param run the run in which the step last changed; see {@link JobRecord#run}
 * @param duration null while the step runs or waits
 * @param dueAt when a sleep ends, or a wait for a signal times out
 * @param job the job that {@link Attempt#awaitJob} sent
 * @param result null if the step has not succeeded, the caller may not read it, or it was removed
 *     after the queue's {@code keepBodies}
 * @param error why the step failed; null if the caller may not read it
 * @param caught whether the worker caught the error and went on to another step, in which case
 *     later attempts get the same error
 */
public record StepRecord(
    String name,
    Kind kind,
    State state,
    int run,
    Instant startedAt,
    @Nullable Duration duration,
    @Nullable Instant dueAt,
    @Nullable JobId job,
    @Nullable Body result,
    @Nullable String error,
    boolean caught)
    implements Serializable {

  /** A copy with {@link #result} replaced. */
  public StepRecord withResult(@Nullable Body result) {
    return new StepRecord(
        name, kind, state, run, startedAt, duration, dueAt, job, result, error, caught);
  }

  /** The method of {@link Attempt} that created the step. Outside Java, names are in lower case. */
  public enum Kind {
    /** {@link Attempt#runStep}. */
    RUN,
    /** {@link Attempt#sleep}. */
    SLEEP,
    /** {@link Attempt#awaitSignal}. */
    SIGNAL,
    /** {@link Attempt#awaitJob}. */
    JOB,
    /** {@link Attempt#onFailure}. */
    HANDLER;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A step's state. Outside Java, names are written as {@code timed-out}. */
  public enum State {
    /** Its code is running. */
    RUNNING,
    /** The job is suspended in this step. */
    WAITING,
    /** Its result is stored, and later attempts skip it. */
    SUCCEEDED,
    /** No signal arrived in time, and later attempts get the same answer. */
    TIMED_OUT,
    /** It threw, or the awaited job did not succeed. */
    FAILED,
    /** The attempt or the job ended while the step ran or waited. */
    INTERRUPTED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
