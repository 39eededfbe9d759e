package io.waybill;

import java.io.Serializable;

/** How a job ended, or that the wait for it timed out. */
public sealed interface Outcome extends Serializable {
  /** The job. */
  JobId id();

  /** The result, converted by {@link Body#as}; throws {@link NoResult} unless the job succeeded. */
  default <T> T as(Class<T> type) {
    if (this instanceof Succeeded succeeded) {
      return succeeded.result.as(type);
    }
    throw new NoResult(this);
  }

  /** The job succeeded; {@code late} is true if its caller had already stopped waiting. */
  record Succeeded(JobId id, Body result, boolean late) implements Outcome {}

  /** All attempts failed, or the worker called {@link Attempt#giveUp}. */
  record Failed(JobId id, String error) implements Outcome {}

  /** The job did not start within its time to live. */
  record Expired(JobId id) implements Outcome {}

  /** An operator cancelled the job, or its worker rejected it. */
  record Cancelled(JobId id, String reason) implements Outcome {}

  /** A crash interrupted the job, and it waits for an operator. */
  record Interrupted(JobId id) implements Outcome {}

  /** The wait timed out. {@link Waybill#await} returns the job's eventual outcome. */
  record TimedOut(JobId id) implements Outcome {}

  /** Thrown when the result of a job that has none is requested. */
  final class NoResult extends WaybillException {
    private static final long serialVersionUID = 1L;
    private final Outcome outcome;

    NoResult(Outcome outcome) {
      super(Reason.CONFLICT, "The job has no result: " + outcome, null);
      this.outcome = outcome;
    }

    /** The job's actual outcome. */
    public Outcome outcome() {
      return outcome;
    }
  }
}
