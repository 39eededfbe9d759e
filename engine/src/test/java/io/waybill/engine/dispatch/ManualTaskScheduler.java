package io.waybill.engine.dispatch;

import io.waybill.internal.time.ManualTimeSource;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Runs tasks on the test's thread, when the test advances the clock. */
final class ManualTaskScheduler implements TaskScheduler {
  private record Task(long dueNanos, long sequence, Runnable action) {}

  final ManualTimeSource clock = new ManualTimeSource(Instant.parse("2027-03-01T08:00:00Z"));
  private final PriorityQueue<Task> tasks =
      new PriorityQueue<>(
          Comparator.comparingLong(Task::dueNanos).thenComparingLong(Task::sequence));
  private long taskCount;

  @Override
  public void submitTask(Runnable task) {
    scheduleTask(0, task);
  }

  @Override
  public void scheduleTask(long delayNanos, Runnable task) {
    tasks.add(new Task(clock.nanoTime() + delayNanos, taskCount++, task));
  }

  void runDueTasks() {
    advance(Duration.ZERO);
  }

  /** Runs each task at its due time. A task may call this again, to simulate a parallel thread. */
  void advance(Duration duration) {
    long endNanos = clock.nanoTime() + duration.toNanos();
    while (!tasks.isEmpty() && tasks.element().dueNanos <= endNanos) {
      Task task = tasks.remove();
      advanceClockTo(task.dueNanos);
      task.action.run();
    }
    advanceClockTo(endNanos);
  }

  private void advanceClockTo(long nanos) {
    clock.advance(Duration.ofNanos(Math.max(0, nanos - clock.nanoTime())));
  }
}
