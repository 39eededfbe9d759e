package io.waybill.broker.scheduler;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.QueueCondition;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.internal.time.TimeSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves a queue's jobs from one {@link QueueCondition} to the next, until they are ready. */
final class WaitingJobs {
  final HoldStore store;
  final ReadyJobs readyJobs;
  final OrderKeys orderKeys;
  final StartLimits limits;
  final LimitedKeys limitedKeys;

  private final TimeSource clock;

  /** The position of the pass that {@link #configure} starts, or null once it has ended. */
  private @Nullable IndexKey recheckCursor;

  WaitingJobs(HoldStore store, TimeSource clock) {
    this.store = store;
    this.clock = clock;
    readyJobs = new ReadyJobs(store);
    orderKeys = new OrderKeys(store);
    limits = new StartLimits(clock);
    limitedKeys = new LimitedKeys(store, readyJobs, limits, clock);
  }

  /** Rechecks every key, since new settings or a crash may have left one with no ready job. */
  void configure(QueueSettings settings) {
    orderKeys.setEnabled(settings.flag(Setting.ORDER_BY_KEY));
    limits.configure(settings);
    recheckCursor = IndexKey.lowest(Index.ORDER, "");
  }

  void addJob(QueuedJob job) {
    assignCondition(job);
    insertJob(job);
  }

  /** For a job that was ready before, and keeps its turn if it still is. */
  void addJobInRound(QueuedJob job, long round) {
    job.condition = findCondition(job);
    job.round = round;
    insertJob(job);
  }

  /** {@code jobs} are in send order. The journal does not store rounds. */
  void addRecoveredJobs(List<QueuedJob> jobs) {
    List<QueuedJob> laterJobs = new ArrayList<>();
    for (QueuedJob job : jobs.reversed()) {
      Long round =
          job.fairnessKey.isEmpty() ? null : readyJobs.getRounds(job).findEarlierRound(job);
      if (round == null) {
        laterJobs.add(job);
      } else {
        addJobInRound(job, round);
      }
    }
    laterJobs.reversed().forEach(this::addJob);
  }

  private void insertJob(QueuedJob job) {
    store.addJob(job);
    if (job.condition == QueueCondition.CONSUMER) {
      readyJobs.onJobReady(job);
    }
  }

  private QueueCondition findCondition(QueuedJob job) {
    if (job.dueAt != 0 && job.dueAt > clock.millis()) {
      return QueueCondition.DUE_TIME;
    }
    return orderKeys.isBlocked(job) ? QueueCondition.ORDER_KEY : QueueCondition.CONSUMER;
  }

  private void assignCondition(QueuedJob job) {
    job.condition = findCondition(job);
    if (job.condition == QueueCondition.CONSUMER) {
      job.round = readyJobs.getRounds(job).assignRound(job);
    }
  }

  void recheckJob(QueuedJob job) {
    store.updateJob(job, () -> assignCondition(job));
    if (job.condition == QueueCondition.CONSUMER) {
      readyJobs.onJobReady(job);
    }
  }

  /** Call when a job has left the ready index or the store, or has ended. */
  void releaseSuccessors(QueuedJob job) {
    if (job.orderKey != null) {
      QueuedJob next = orderKeys.findNextJob(job.orderKey);
      if (next != null && next.condition == QueueCondition.ORDER_KEY) {
        recheckJob(next);
      }
    }
    if (limits.hasKeyLimits()) {
      limitedKeys.releaseNextJob(job.fairnessKey);
    }
  }

  /** Returns whether more jobs can be released now. */
  boolean releaseDueJobs() {
    long now = clock.millis();
    var steps = new StepBudget();
    IndexKey due = store.findFirst(Index.DUE, "");
    while (due != null && due.major() <= now && steps.tryConsume()) {
      recheckJob(store.getJob(due));
      due = store.findFirst(Index.DUE, "");
    }
    limitedKeys.releaseDueKeys(steps);
    while (recheckCursor != null && steps.tryConsume()) {
      recheckCursor = recheckNextKey(recheckCursor);
    }
    return steps.isExhausted();
  }

  private @Nullable IndexKey recheckNextKey(IndexKey cursor) {
    IndexKey key = store.findCeiling(cursor);
    if (key == null) {
      return cursor.index() == Index.ORDER ? IndexKey.lowest(Index.LIMITED, "") : null;
    }
    IndexKey afterName = IndexKey.highest(key.index(), key.name(), Long.MAX_VALUE);
    if (key.index() == Index.LIMITED) {
      limitedKeys.releaseNextJob(key.name());
      return limits.hasKeyLimits() ? afterName : key.getSuccessor();
    }
    QueuedJob job = store.getJob(key);
    if (job.condition == QueueCondition.ORDER_KEY) {
      recheckJob(job);
    }
    return orderKeys.isEnabled() ? afterName : key.getSuccessor();
  }

  /** The next job that may start, or null if there is none or {@code steps} ran out first. */
  @Nullable QueuedJob findStartableJob(JobFilter filter, StepBudget steps) {
    while (true) {
      QueuedJob job = readyJobs.findNextJob(filter, steps);
      if (job == null) {
        if (steps.isExhausted() || !limitedKeys.releaseOpenKey()) {
          return null;
        }
      } else if (orderKeys.isBlocked(job)) {
        // An earlier job of its key has arrived since it became ready.
        recheckJob(job);
        releaseSuccessors(job);
      } else if (limitedKeys.isAtLimit(job.fairnessKey)) {
        limitedKeys.holdJob(job);
      } else {
        return job;
      }
      if (!steps.tryConsume()) {
        return null;
      }
    }
  }
}
