package io.waybill.broker.queue;

import io.waybill.WaybillException;
import java.lang.System.Logger.Level;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.apache.activemq.artemis.core.persistence.OperationContext;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of one queue's scheduler, one at a time. A failed task may have left the scheduler
 * inconsistent, so no further task runs; its jobs stay durable, and a restart recovers them.
 */
final class SchedulerThread {
  private static final System.Logger LOG = System.getLogger(SchedulerThread.class.getName());

  private final String queue;
  private final Executor executor;
  private final StorageManager storage;
  private final OperationContext context;
  private final Runnable onFailure;
  private volatile @Nullable String stopReason;

  SchedulerThread(
      String queue,
      Executor executor,
      Executor completionExecutor,
      StorageManager storage,
      Runnable onFailure) {
    this.onFailure = onFailure;
    this.queue = queue;
    this.executor = executor;
    this.storage = storage;
    // The broker's own pool must not be needed to end a wait for the journal: it may be waiting.
    context = storage.newContext(completionExecutor);
  }

  <T> CompletableFuture<T> submitTask(Callable<T> task) {
    var result = new CompletableFuture<T>();
    executor.execute(() -> runTask(task, result));
    return result;
  }

  /** Waits for the task. Must not be called from one. */
  <T> T callTask(Callable<T> task) throws InterruptedException {
    try {
      return submitTask(task).get();
    } catch (ExecutionException e) {
      throw WaybillException.unavailable(
          "The scheduler of queue %s has stopped: %s".formatted(queue, stopReason), e.getCause());
    }
  }

  private <T> void runTask(Callable<T> task, CompletableFuture<T> result) {
    if (stopReason != null) {
      result.completeExceptionally(new IllegalStateException(stopReason));
      return;
    }
    storage.setContext(context);
    try {
      result.complete(task.call());
    } catch (Exception | Error e) {
      stopReason = e.toString();
      LOG.log(
          Level.ERROR,
          "The scheduler of queue %s failed. Its jobs are kept; restart the broker"
              .formatted(queue),
          e);
      result.completeExceptionally(e);
      onFailure.run();
    } finally {
      storage.clearContext();
    }
  }

  void stop(String reason) {
    stopReason = reason;
  }

  /** Null while it runs tasks. */
  @Nullable String getStopReason() {
    return stopReason;
  }
}
