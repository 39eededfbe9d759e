package io.waybill.server.job.pull;

import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;

/** Runs one of two callbacks when the thread's transaction has ended. */
record CompletionCallbacks(Runnable onCommit, Runnable onRollback) implements Synchronization {
  static void register(
      TransactionSynchronizationRegistry registry, Runnable onCommit, Runnable onRollback) {
    try {
      registry.registerInterposedSynchronization(new CompletionCallbacks(onCommit, onRollback));
    } catch (IllegalStateException _) {
      // The transaction has timed out or is marked for rollback, so it can no longer commit.
      onRollback.run();
    }
  }

  @Override
  public void beforeCompletion() {}

  @Override
  public void afterCompletion(int status) {
    (status == Status.STATUS_COMMITTED ? onCommit : onRollback).run();
  }
}
