package io.waybill;

import io.waybill.internal.text.JobDependencies;
import io.waybill.internal.text.WorkflowProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One execution of a job, as seen by its worker. */
public interface Attempt {
  /** The job's id, the same on every attempt. */
  JobId jobId();

  /** The attempt number, starting at 1. */
  int number();

  /** The queue that the job came from. */
  String queue();

  /** The action that the sender named, or an empty string. */
  String action();

  /** The sender's user name or application name. */
  String submitter();

  /** The sender's correlation ID. */
  @Nullable String correlationId();

  /** The sender's own properties. */
  Map<String, Object> properties();

  /** The sender's W3C trace context. */
  default Optional<Trace> trace() {
    return Trace.in(properties());
  }

  /**
   * The jobs and job groups that this job waited for. {@link Waybill#await} and {@link
   * Waybill#outcomes} return their results.
   */
  default List<JobId> dependencies() {
    return JobDependencies.parseIds(properties().get(Property.AFTER));
  }

  /** The job's group. Pass it to {@link Job#withGroup} to add members. */
  default Optional<JobId> group() {
    return Optional.ofNullable(WorkflowProperties.findGroupId(properties()));
  }

  /** In a failure handler: the outcome of the job that failed, expired or was interrupted. */
  default Optional<Outcome> failureCause() {
    return Optional.ofNullable(WorkflowProperties.findFailureCause(properties()));
  }

  /** Reports the job's progress, from 0 to 100 percent. */
  void progress(int percent, String status);

  /** Adds a line to the job's log. */
  void log(String line);

  /** Whether the job was cancelled or has exceeded its queue's time limit, and so should stop. */
  boolean isCancelled();

  /** Throw the result to fail the job without a retry. */
  Verdict giveUp(String reason);

  /** Throw the result to reject the job: it ends as cancelled and does not count as a failure. */
  Verdict reject(String reason);

  /** Throw the result to run the job again after {@code delay}, without counting this attempt. */
  Verdict snooze(Duration delay);

  /**
   * Runs {@code step}, unless an earlier attempt has completed a step of this name, and returns its
   * stored result. In a transactional worker the step has a transaction of its own, which commits
   * together with the result. A step that throws is run again by the next attempt.
   */
  <T extends @Nullable Object, E extends Exception> T runStep(
      String name, Class<T> type, Step<T, E> step) throws E;

  /** Like {@link #runStep(String, Class, Step)}, for a step without a result. */
  <E extends Exception> void runStep(String name, VoidStep<E> step) throws E;

  /**
   * Suspends the job until {@code duration} after the first call with this name. A suspension ends
   * the attempt with a {@link Verdict}, which the worker must not catch, and does not count it. The
   * worker's method then runs again from the top.
   */
  void sleep(String name, Duration duration);

  /**
   * Suspends the job, like {@link #sleep}, until it has received the signal {@code name}. Returns
   * the signal's body, or empty after {@code timeout}. To accept a signal without a body, pass
   * {@code String.class} or {@code Body.class}.
   */
  <T> Optional<T> awaitSignal(String name, Class<T> type, Duration timeout);

  /**
   * Sends {@code job} once, suspends this job, like {@link #sleep}, until that one has finished,
   * and returns its result. Throws {@link Outcome.NoResult} unless it succeeded.
   */
  <T extends @Nullable Object> T awaitJob(String name, Job job, Class<T> type);

  /**
   * Registers a job that is sent if this one fails for good, expires or is interrupted. The
   * registration is durable when the call returns, and a later attempt does not repeat it.
   */
  void onFailure(Job handler);

  /** The code of a step that has a result. */
  @FunctionalInterface
  interface Step<T extends @Nullable Object, E extends Exception> {
    /** Returns a value that {@link Body#of(Object)} can convert. */
    T call() throws E;
  }

  /** The code of a step that has no result. */
  @FunctionalInterface
  interface VoidStep<E extends Exception> {
    /** Does the step's work. */
    void run() throws E;
  }
}
