package io.waybill.server.runtime.startup;

import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Runs the periodic tasks. One timer thread starts each run on its own virtual thread, so that a
 * task blocked on the database delays no other.
 */
final class PeriodicTaskScheduler {
  private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(10);

  private final List<ScheduledTask> scheduledTasks;
  private volatile boolean stopped;

  /** {@code isLeader} and {@code isIdle} are called on the timer thread, and must not block. */
  PeriodicTaskScheduler(
      List<PeriodicTask> tasks,
      TimeSource clock,
      BooleanSupplier isLeader,
      BooleanSupplier isIdle) {
    scheduledTasks =
        tasks.stream().map(task -> new ScheduledTask(task, clock, isLeader, isIdle)).toList();
  }

  /**
   * Starts the timer. Tasks inherit the caller's context class loader, through which CDI, JNDI and
   * Hibernate find the deployment. Closing the result waits for the runs in progress.
   */
  AutoCloseable start() {
    ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
    Thread timer = Thread.ofPlatform().name("waybill-task-timer").start(() -> runTimer(executor));
    return () -> {
      stopped = true;
      LockSupport.unpark(timer);
      timer.join(SHUTDOWN_TIMEOUT);
      // No interrupt, which would close a file channel of the embedded database.
      executor.shutdown();
      executor.awaitTermination(SHUTDOWN_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    };
  }

  private void runTimer(ExecutorService executor) {
    Thread timer = Thread.currentThread();
    BiConsumer<String, Runnable> runner =
        (name, run) ->
            executor.execute(() -> {
              Thread.currentThread().setName("waybill-task-" + name);
              run.run();
              LockSupport.unpark(timer);
            });
    while (!stopped) {
      LockSupport.parkNanos(startDueTasks(runner));
    }
  }

  /**
   * Passes the name and the run of each due task to {@code runner}, and returns the delay in
   * nanoseconds until the next call.
   */
  long startDueTasks(BiConsumer<String, Runnable> runner) {
    long delayNanos = TaskSchedule.SHORT_PERIOD.toNanos();
    for (ScheduledTask task : scheduledTasks) {
      if (task.tryStartRun()) {
        runner.accept(task.getName(), task::runTask);
      }
      delayNanos = Math.min(delayNanos, task.getNanosUntilCheck());
    }
    return delayNanos;
  }
}
