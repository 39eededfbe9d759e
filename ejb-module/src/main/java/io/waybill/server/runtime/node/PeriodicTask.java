package io.waybill.server.runtime.node;

import java.time.Instant;
import java.util.Optional;

/**
 * A background task. Every CDI bean of this type is discovered and run. Two runs of one task never
 * overlap, and each sees the writes of the previous one.
 */
public interface PeriodicTask {
  /** Returns the task's name, period and placement. Called once, at startup. */
  TaskSchedule getTaskSchedule();

  /** Performs any work that is due. A failure is logged once, and the task is retried. */
  void runTask();

  /**
   * Returns whether the last run left work, in which case the next run follows within {@link
   * TaskSchedule#SHORT_PERIOD}, even on an idle server.
   */
  default boolean hasBacklog() {
    return false;
  }

  /**
   * Returns the earliest time at which the task has work if no stored data changes. Called after a
   * run on an idle server, for a task with an {@link TaskSchedule#idlePeriod}.
   */
  default Optional<Instant> findNextDueTime() {
    return Optional.empty();
  }
}
