package io.waybill.broker.scheduler;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.QueueCondition;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.internal.time.TimeSource;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.TreeSet;

/**
 * Keeps the jobs of a fairness key that is at its limit out of the ready index. A job is held when
 * it is selected, and its key's jobs become ready again one at a time.
 */
final class LimitedKeys {
  private static final int MAX_OPEN_KEYS = 10_000;

  private record Wakeup(long nanoTime, String key) {}

  private final HoldStore store;
  private final ReadyJobs readyJobs;
  private final StartLimits limits;
  private final TimeSource clock;
  private final TreeSet<Wakeup> wakeups =
      new TreeSet<>(Comparator.comparingLong(Wakeup::nanoTime).thenComparing(Wakeup::key));

  // Keys that are below their limit and may have held jobs, because a ready one has not started.
  private final LinkedHashSet<String> openKeys = new LinkedHashSet<>();

  LimitedKeys(HoldStore store, ReadyJobs readyJobs, StartLimits limits, TimeSource clock) {
    this.store = store;
    this.readyJobs = readyJobs;
    this.limits = limits;
    this.clock = clock;
  }

  boolean isAtLimit(String key) {
    return limits.isKeyAtConcurrency(key) || limits.getKeyDelay(key) > 0;
  }

  void holdJob(QueuedJob job) {
    store.updateJob(job, () -> job.condition = QueueCondition.KEY_LIMIT);
    releaseNextJob(job.fairnessKey);
  }

  /** Makes the key's first held job ready, now or when the key next has a permit. */
  void releaseNextJob(String key) {
    openKeys.remove(key);
    IndexKey first = limits.isKeyAtConcurrency(key) ? null : store.findFirst(Index.LIMITED, key);
    if (first == null) {
      return;
    }
    if (limits.getKeyDelay(key) > 0) {
      wakeups.add(new Wakeup(limits.getNextPermitAt(key), key));
      return;
    }
    QueuedJob job = store.getJob(first);
    store.updateJob(
        job,
        () -> {
          job.condition = QueueCondition.CONSUMER;
          job.round = readyJobs.getRounds(job).getRoundAfterLimit(job);
        });
    readyJobs.onJobReady(job);
    if (openKeys.size() < MAX_OPEN_KEYS) {
      openKeys.add(key);
    }
  }

  void releaseDueKeys(StepBudget steps) {
    while (getWakeupDelay() <= 0 && steps.tryConsume()) {
      releaseNextJob(wakeups.removeFirst().key());
    }
  }

  long getWakeupDelay() {
    return wakeups.isEmpty() ? Long.MAX_VALUE : wakeups.getFirst().nanoTime() - clock.nanoTime();
  }

  /**
   * For a consumer that matches no ready job, and may match a held one. Returns false if no key is
   * below its limit.
   */
  boolean releaseOpenKey() {
    if (openKeys.isEmpty()) {
      return false;
    }
    releaseNextJob(openKeys.getFirst());
    return true;
  }
}
