package io.waybill.server.runtime.node;

import java.time.Duration;

/**
 * When and where a {@link PeriodicTask} runs.
 *
 * @param name identifies the task in log lines and thread names
 * @param period the delay between the end of one run and the start of the next
 * @param idlePeriod the fallback delay while {@link ChangeTracker#isIdle} holds
 * @param leaderOnly whether the task runs only on the cluster's leader
 */
public record TaskSchedule(String name, Duration period, Duration idlePeriod, boolean leaderOnly) {
  /** The period of a task whose latency a user can observe. */
  public static final Duration SHORT_PERIOD = Duration.ofMillis(250);

  private static final Duration IDLE_PERIOD = Duration.ofMinutes(1);

  public static TaskSchedule onEveryNode(String name, Duration period) {
    return new TaskSchedule(name, period, period, false);
  }

  public static TaskSchedule onLeader(String name, Duration period) {
    return new TaskSchedule(name, period, period, true);
  }

  /**
   * For a task whose work results only from a change of stored data, or arises at its {@link
   * PeriodicTask#findNextDueTime next due time}. An idle server runs it once a minute.
   */
  public TaskSchedule withIdleBackoff() {
    return withIdlePeriod(IDLE_PERIOD);
  }

  /** Like {@link #withIdleBackoff}, for a task that needs a shorter fallback delay. */
  public TaskSchedule withIdlePeriod(Duration fallbackDelay) {
    return new TaskSchedule(name, period, fallbackDelay, leaderOnly);
  }
}
