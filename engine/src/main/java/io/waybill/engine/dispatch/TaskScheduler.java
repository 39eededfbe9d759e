package io.waybill.engine.dispatch;

/** The threads and the timer of the dispatchers. */
public interface TaskScheduler {
  /** Runs a task that may block. */
  void submitTask(Runnable task);

  /** Submits the task after the delay. */
  void scheduleTask(long delayNanos, Runnable task);
}
