package io.waybill.engine.dispatch;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** A cached thread pool and one timer thread, so an idle queue holds no thread. */
final class ExecutorTaskScheduler implements TaskScheduler, AutoCloseable {
  private static final System.Logger LOG = System.getLogger(ExecutorTaskScheduler.class.getName());

  // The container's work manager has 50 threads, which must not cap a queue's concurrency.
  private final ExecutorService threads =
      Executors.newCachedThreadPool(createThreadFactory("waybill-worker"));
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(createThreadFactory("waybill-timer"));

  @Override
  public void submitTask(Runnable task) {
    threads.execute(() -> runAndLogFailure(task));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
  public void scheduleTask(long delayNanos, Runnable task) {
    if (!timer.isShutdown()) {
      timer.schedule(() -> submitTask(task), delayNanos, TimeUnit.NANOSECONDS);
    }
  }

  /** Runs a non-blocking task on the timer thread, with the delay between runs. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
  void schedulePeriodicTask(Duration delay, Runnable task) {
    timer.scheduleWithFixedDelay(
        () -> runAndLogFailure(task), delay.toNanos(), delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  private static void runAndLogFailure(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      LOG.log(Level.WARNING, "Engine task failed on " + Thread.currentThread().getName(), e);
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
    threads.shutdownNow();
  }

  private static ThreadFactory createThreadFactory(String name) {
    return task -> {
      Thread thread = Thread.ofPlatform().name(name).daemon().unstarted(task);
      thread.setContextClassLoader(ExecutorTaskScheduler.class.getClassLoader());
      return thread;
    };
  }
}
