package io.waybill.engine.dispatch;

import static java.util.stream.Collectors.groupingBy;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.Delivery;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;

/**
 * Commits one queue's finished jobs together. The first thread that needs a commit makes it for
 * all; a timer commits the jobs whose slots did not wait.
 */
final class GroupCommit {
  static final int MAX_GROUP_SIZE = 256;
  static final long LINGER_NANOS = 4_000_000;
  private static final System.Logger LOG = System.getLogger(GroupCommit.class.getName());

  private record FinishedJob(Delivery delivery, BrokerTransaction transaction) {}

  private final String queue;
  private final TaskScheduler scheduler;
  private final Committer committer;

  @GuardedBy("this")
  private List<FinishedJob> pending = new ArrayList<>();

  @GuardedBy("this")
  private long addedCount;

  @GuardedBy("this")
  private long completedCount;

  @GuardedBy("this")
  private boolean committing;

  @GuardedBy("this")
  private boolean flushScheduled;

  GroupCommit(String queue, TaskScheduler scheduler, Committer committer) {
    this.queue = queue;
    this.scheduler = scheduler;
    this.committer = committer;
  }

  /** Waits for the commit if {@code synchronous} is true or the group is full. */
  void add(Delivery delivery, BrokerTransaction transaction, boolean synchronous) {
    long sequence;
    synchronized (this) {
      pending.add(new FinishedJob(delivery, transaction.addAcknowledgement(delivery)));
      sequence = ++addedCount;
      if (!synchronous && pending.size() < MAX_GROUP_SIZE) {
        if (!flushScheduled) {
          flushScheduled = true;
          scheduler.scheduleTask(LINGER_NANOS, this::flush);
        }
        return;
      }
    }
    commitThrough(sequence);
  }

  void flush() {
    long sequence;
    synchronized (this) {
      flushScheduled = false;
      sequence = addedCount;
    }
    commitThrough(sequence);
  }

  private void commitThrough(long sequence) {
    List<FinishedJob> group;
    synchronized (this) {
      try {
        while (committing && completedCount < sequence) {
          wait();
        }
      } catch (InterruptedException shuttingDown) {
        Thread.currentThread().interrupt();
        return;
      }
      if (completedCount >= sequence) {
        return;
      }
      committing = true;
      group = pending;
      pending = new ArrayList<>();
    }
    List<List<Delivery>> uncommitted = new ArrayList<>(0);
    try {
      // One commit per consumer, so that a lost consumer does not fail its successor's jobs.
      for (List<FinishedJob> sameConsumer :
          group.stream().collect(groupingBy(job -> job.delivery.consumer())).values()) {
        List<Delivery> deliveries = sameConsumer.stream().map(FinishedJob::delivery).toList();
        if (tryCommit(sameConsumer)) {
          deliveries.forEach(Delivery::complete);
        } else {
          uncommitted.add(deliveries);
        }
      }
    } finally {
      synchronized (this) {
        committing = false;
        completedCount += group.size();
        notifyAll();
      }
    }
    // This can block on a failing broker, which ignores deliveries that it has already cancelled.
    uncommitted.forEach(
        deliveries -> deliveries.getFirst().consumer().releaseDeliveries(deliveries));
  }

  private boolean tryCommit(List<FinishedJob> group) {
    var merged = new BrokerTransaction();
    group.forEach(job -> merged.addAll(job.transaction));
    try {
      committer.commit(merged);
      return true;
    } catch (RuntimeException e) {
      LOG.log(
          Level.WARNING,
          "Commit of {0} finished jobs on queue {1} failed; they will run again: {2}",
          group.size(),
          queue,
          e.getMessage());
      return false;
    }
  }
}
