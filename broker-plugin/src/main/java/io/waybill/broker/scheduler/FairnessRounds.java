package io.waybill.broker.scheduler;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.QueuedJob;
import org.jspecify.annotations.Nullable;

/**
 * Lets the fairness keys of one priority take turns. Each ready job has the round after that of its
 * key's previous job, so the ready index is in start order whatever the number of keys. Jobs
 * without a key are not numbered, and get one turn in each round.
 */
final class FairnessRounds {
  private final HoldStore store;
  private final int priority;
  private long currentRound;
  private boolean sharedKeyServed;

  // New keys join the current round only until its next start, or a stream of them would keep the
  // round from ending.
  private boolean started;
  private boolean joinedAfterStart;
  private boolean closed;

  FairnessRounds(HoldStore store, int priority, long currentRound) {
    this.store = store;
    this.priority = priority;
    this.currentRound = currentRound;
  }

  long assignRound(QueuedJob job) {
    if (job.fairnessKey.isEmpty()) {
      return 0;
    }
    IndexKey last = store.findFloor(IndexKey.highest(Index.ROUND, job.fairnessKey, priority));
    if (last != null && isEntryOf(job, last)) {
      return Math.max(last.minor() + 1, currentRound);
    }
    joinedAfterStart |= started;
    return closed ? currentRound + 1 : currentRound;
  }

  /** The round before those of the job's key, if that key's first job was sent after it. */
  @Nullable Long findEarlierRound(QueuedJob job) {
    IndexKey first = store.findCeiling(IndexKey.lowest(Index.ROUND, job.fairnessKey, priority));
    return first != null && isEntryOf(job, first) && job.sequence < first.sequence()
        ? first.minor() - 1
        : null;
  }

  private boolean isEntryOf(QueuedJob job, IndexKey key) {
    return key.major() == priority && key.name().equals(job.fairnessKey);
  }

  /** A key gets no extra turns for the rounds that it spent at its limit. */
  long getRoundAfterLimit(QueuedJob job) {
    return job.fairnessKey.isEmpty() ? 0 : Math.max(job.round, currentRound);
  }

  boolean isSharedKeyNext() {
    return !sharedKeyServed;
  }

  void recordStart(QueuedJob job) {
    if (job.fairnessKey.isEmpty()) {
      sharedKeyServed = true;
      return;
    }
    if (job.round != currentRound) {
      currentRound = job.round;
      sharedKeyServed = false;
      joinedAfterStart = false;
    }
    started = true;
    closed = joinedAfterStart;
  }
}
