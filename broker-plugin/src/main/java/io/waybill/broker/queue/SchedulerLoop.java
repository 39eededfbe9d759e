package io.waybill.broker.queue;

import io.waybill.QueueSettings;
import io.waybill.broker.artemis.LedgerAppender;
import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.MemoryBudget;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.Scheduler;
import io.waybill.internal.time.TimeSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.jspecify.annotations.Nullable;

/** Feeds a queue's scheduler, and runs its passes. Confined to the {@link SchedulerThread}. */
final class SchedulerLoop {
  // Bounds the effect of a change of the wall clock, by which jobs become due.
  private static final long MAX_TIMER_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long SPILL_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  final HoldStore store;
  final Scheduler scheduler;
  final UniqueKeyResolver uniqueKeys;

  private final JobQueue queue;
  private final QueueInbox inbox;
  private final MemoryBudget budget;
  private final ScheduledExecutorService timer;
  private @Nullable Future<?> timerTask;
  private long timerDeadline;
  private boolean deleted;

  SchedulerLoop(
      JobQueue queue,
      QueueInbox inbox,
      ArtemisJournal journal,
      LedgerAppender ledger,
      MemoryBudget budget,
      ScheduledExecutorService timer)
      throws IOException {
    this.queue = queue;
    this.inbox = inbox;
    this.budget = budget;
    this.timer = timer;
    store = new HoldStore(queue.getDirectory().path(), journal, budget);
    scheduler = new Scheduler(store, journal, TimeSource.SYSTEM);
    uniqueKeys = new UniqueKeyResolver(queue.getJobQueueName(), scheduler, store, journal, ledger);
  }

  /** The references are those that the broker has loaded from its journal. */
  void recoverJobs(
      QueueSettings settings, List<MessageReference> waiting, List<MessageReference> inDoubt)
      throws Exception {
    scheduler.configure(settings);
    inDoubt.forEach(reference -> scheduler.addRunningJob(toJob(reference)));
    List<QueuedJob> jobs = new ArrayList<>();
    for (MessageReference reference : waiting) {
      if (UniqueKeyResolver.isUnresolved(reference)) {
        inbox.addEvent(QueueInbox.EventType.ARRIVED, reference);
      } else {
        jobs.add(toJob(reference));
      }
    }
    scheduler.recoverJobs(jobs);
  }

  private QueuedJob toJob(MessageReference reference) {
    return new QueuedJob(queue.getJobQueueName(), reference);
  }

  /** Brings the scheduler up to date with what has committed, before a command or a question. */
  void applyEvents() throws Exception {
    inbox.applyEvents(scheduler, uniqueKeys);
    scheduler.setPaused(queue.isPaused());
  }

  void runPass() throws Exception {
    if (deleted) {
      returnJobs(Long.MAX_VALUE);
      return;
    }
    if (!budget.isExceeded() && inbox.hasPagedJobs()) {
      inbox.readPages();
    }
    boolean eventsRemain = inbox.applyEvents(scheduler, uniqueKeys);
    scheduler.setPaused(queue.isPaused());
    long delay = scheduler.runPass();
    if (inbox.hasPagedJobs()) {
      delay = Math.min(delay, budget.isExceeded() ? SPILL_WAIT_NANOS : 0);
    }
    if (eventsRemain || delay == 0) {
      queue.deliverAsync();
    } else if (delay != Long.MAX_VALUE) {
      schedulePass(Math.min(delay, MAX_TIMER_NANOS));
    }
  }

  private void schedulePass(long delayNanos) {
    long now = System.nanoTime();
    if (timerTask != null && timerDeadline - now > 0) {
      if (timerDeadline - now <= delayNanos) {
        return;
      }
      timerTask.cancel(false);
    }
    timerDeadline = now + delayNanos;
    timerTask = timer.schedule(queue::deliverAsync, delayNanos, TimeUnit.NANOSECONDS);
  }

  /**
   * Cancels waiting jobs for at most about {@code timeoutNanos}, and returns whether any remain.
   */
  boolean returnJobs(long timeoutNanos) throws Exception {
    long start = System.nanoTime();
    while (System.nanoTime() - start < timeoutNanos) {
      boolean eventsRemain = inbox.applyEvents(scheduler, uniqueKeys);
      if (!scheduler.returnAnyChunk() && !eventsRemain) {
        if (deleted || !inbox.hasPagedJobs()) {
          return false;
        }
        inbox.readPages();
      }
    }
    return true;
  }

  /** A running job that comes back later is cancelled too. */
  void deleteQueue() throws Exception {
    returnJobs(Long.MAX_VALUE);
    deleted = true;
    queue.getDirectory().delete();
  }
}
