package io.waybill.broker.scheduler;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.QueuedJob;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds one filter's first job in each lane, and reads a job that does not match only once. */
final class FilterScan {
  private static final int MAX_REMEMBERED_MATCHES = 1000;

  /** Every matching entry before {@code next} is among {@code matches}, which may be outdated. */
  private static final class Cursor {
    final TreeSet<IndexKey> matches = new TreeSet<>();
    IndexKey next;

    Cursor(IndexKey next) {
      this.next = next;
    }
  }

  final BitSet lanes;

  private final JobFilter filter;
  private final HoldStore store;
  private final Map<Integer, Cursor> cursorsByLane = new HashMap<>();

  FilterScan(JobFilter filter, HoldStore store) {
    this.filter = filter;
    this.store = store;
    lanes = filter.computeLanes();
  }

  /** Returns null if the lane has no match, or {@code steps} ran out first. */
  @Nullable IndexKey findFirstMatch(IndexKey laneHead, StepBudget steps) {
    Cursor cursor = cursorsByLane.get(laneHead.getLane());
    if (cursor == null) {
      if (filter instanceof JobFilter.All || filter.matchesJob(store.getJob(laneHead), store)) {
        return laneHead;
      }
      cursor = new Cursor(laneHead.getSuccessor());
      cursorsByLane.put(laneHead.getLane(), cursor);
    }
    while (!cursor.matches.isEmpty()) {
      IndexKey match = cursor.matches.getFirst();
      if (match.equals(store.findCeiling(match))) {
        return match;
      }
      cursor.matches.removeFirst();
    }
    while (true) {
      IndexKey key = store.findCeiling(cursor.next);
      if (key == null || key.getLane() != laneHead.getLane() || !steps.tryConsume()) {
        return null;
      }
      cursor.next = key.getSuccessor();
      if (filter.matchesJob(store.getJob(key), store)) {
        cursor.matches.add(key);
        return key;
      }
    }
  }

  /** A job of a higher priority or an earlier round can enter behind a cursor. */
  void onJobReady(QueuedJob job) {
    Cursor cursor = cursorsByLane.isEmpty() ? null : cursorsByLane.get(job.getLane());
    if (cursor == null) {
      return;
    }
    IndexKey key = IndexKey.ofReadyJob(job);
    if (key.compareTo(cursor.next) < 0 && filter.matchesJob(job, store)) {
      cursor.matches.add(key);
      if (cursor.matches.size() > MAX_REMEMBERED_MATCHES) {
        cursor.next = cursor.matches.removeLast();
      }
    }
  }

  void onLaneEmpty(int lane) {
    cursorsByLane.remove(lane);
  }
}
