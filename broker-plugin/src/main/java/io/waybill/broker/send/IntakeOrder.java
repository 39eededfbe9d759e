package io.waybill.broker.send;

import io.waybill.Job;
import io.waybill.wire.message.InternalProperties;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;

/**
 * Counts the jobs of each order key that are in the intake, so that the key's later jobs follow
 * them through it. Keys share counters; a collision only sends a job on that longer route.
 */
public final class IntakeOrder {
  private static final int COUNTER_COUNT = 1 << 18;

  // The transaction that acknowledges a job also sends it on, and may report that a moment later.
  private static final long ARRIVAL_MARGIN_MILLIS = 20;

  private final AtomicIntegerArray counters = new AtomicIntegerArray(COUNTER_COUNT);
  private final ScheduledExecutorService timer;

  public IntakeOrder(ScheduledExecutorService timer) {
    this.timer = timer;
  }

  /** Call when the broker has loaded its journal. */
  public void countStoredJobs(Queue intake) {
    try (var references = intake.browserIterator()) {
      references.forEachRemaining(reference -> addCount(reference.getMessage(), 1));
    }
  }

  boolean hasJobsInIntake(String address, String orderKey) {
    return counters.get(getCounterIndex(address, orderKey)) > 0;
  }

  /** Call for a job that is diverted to the intake, and will then go to its queue. */
  void addJob(Message message, String address, String orderKey, Transaction transaction) {
    // The intake delivers by priority, as every Artemis queue does.
    message
        .putIntProperty(InternalProperties.ORDER_COUNTER, getCounterIndex(address, orderKey))
        .putIntProperty(InternalProperties.PRIORITY, message.getPriority())
        .setPriority((byte) Job.DEFAULT_PRIORITY);
    addCount(message, 1);
    transaction.addOperation(
        new TransactionOperationAbstract() {
          @Override
          public void afterRollback(Transaction rolledBack) {
            addCount(message, -1);
          }
        });
  }

  /** Call for each acknowledgement in a transaction. */
  public void onAcknowledgement(Message message, Transaction transaction) {
    if (message.containsProperty(InternalProperties.ORDER_COUNTER)) {
      transaction.addOperation(
          new TransactionOperationAbstract() {
            @Override
            public void afterCommit(Transaction committed) {
              var _ =
                  timer.schedule(
                      () -> addCount(message, -1), ARRIVAL_MARGIN_MILLIS, TimeUnit.MILLISECONDS);
            }
          });
    }
  }

  // A send that was prepared before a restart is not counted, so a count could fall below zero.
  private void addCount(Message message, int delta) {
    if (message.getObjectProperty(InternalProperties.ORDER_COUNTER) instanceof Integer index) {
      counters.updateAndGet(index, count -> Math.max(0, count + delta));
    }
  }

  private static int getCounterIndex(String address, String orderKey) {
    return Math.floorMod(31 * address.hashCode() + orderKey.hashCode(), COUNTER_COUNT);
  }
}
