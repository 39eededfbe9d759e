package io.waybill.server.runtime.startup;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/**
 * Decides when one periodic task runs. The monitor keeps the timer from seeing a partly recorded
 * run; it is a leaf lock, and is not held while the task runs.
 */
final class ScheduledTask {
  private static final System.Logger LOG = System.getLogger(PeriodicTaskScheduler.class.getName());
  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
  private static final long SHORT_PERIOD_NANOS = TaskSchedule.SHORT_PERIOD.toNanos();

  private final PeriodicTask task;
  private final TaskSchedule schedule;
  private final TimeSource clock;
  private final BooleanSupplier isLeader;
  private final BooleanSupplier isIdle;

  @GuardedBy("this")
  private boolean running;

  @GuardedBy("this")
  private long nextCheckNanos;

  @GuardedBy("this")
  private long lastRunEndNanos;

  /** When the task has work although the server is idle. */
  @GuardedBy("this")
  private Instant dueAt = Instant.MIN;

  /** Confined to the current run. */
  private boolean failing;

  ScheduledTask(
      PeriodicTask task, TimeSource clock, BooleanSupplier isLeader, BooleanSupplier isIdle) {
    this.task = task;
    this.schedule = task.getTaskSchedule();
    this.clock = clock;
    this.isLeader = isLeader;
    this.isIdle = isIdle;
    this.nextCheckNanos = clock.nanoTime() + SHORT_PERIOD_NANOS;
  }

  String getName() {
    return schedule.name();
  }

  /** Returns whether a run is due, in which case the caller must call {@link #runTask}. */
  synchronized boolean tryStartRun() {
    long now = clock.nanoTime();
    if (running || now - nextCheckNanos < 0) {
      return false;
    }
    if (schedule.leaderOnly() && !isLeader.getAsBoolean()) {
      // The due time becomes stale while another node runs the task.
      dueAt = Instant.MIN;
    } else {
      running =
          !isIdle.getAsBoolean()
              || !clock.instant().isBefore(dueAt)
              || now - lastRunEndNanos >= schedule.idlePeriod().toNanos();
    }
    nextCheckNanos = now + SHORT_PERIOD_NANOS;
    return running;
  }

  /** Returns the delay until {@link #tryStartRun} can next succeed. */
  synchronized long getNanosUntilCheck() {
    return running ? Long.MAX_VALUE : nextCheckNanos - clock.nanoTime();
  }

  void runTask() {
    Duration delay = RETRY_DELAY;
    Instant nextDueAt = Instant.MIN;
    try {
      // Read first: a run that started before the server became idle may have missed work.
      boolean backsOff = !schedule.idlePeriod().equals(schedule.period()) && isIdle.getAsBoolean();
      task.runTask();
      boolean hasBacklog = task.hasBacklog();
      if (backsOff && !hasBacklog) {
        nextDueAt = task.findNextDueTime().orElse(Instant.MAX);
      }
      delay = hasBacklog ? TaskSchedule.SHORT_PERIOD : schedule.period();
      failing = false;
    } catch (RuntimeException | Error e) {
      logFirstFailure(e);
    } finally {
      finishRun(delay, nextDueAt);
    }
  }

  private void logFirstFailure(Throwable failure) {
    if (!failing) {
      failing = true;
      LOG.log(
          Level.WARNING,
          "Periodic task %s failed; retrying in %d ms: %s"
              .formatted(schedule.name(), RETRY_DELAY.toMillis(), failure),
          failure instanceof WaybillException ? null : failure);
    }
  }

  private synchronized void finishRun(Duration delay, Instant nextDueAt) {
    running = false;
    lastRunEndNanos = clock.nanoTime();
    nextCheckNanos = lastRunEndNanos + delay.toNanos();
    dueAt = nextDueAt;
  }
}
