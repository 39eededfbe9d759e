package io.waybill.broker.scheduler;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.QueuedJob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Selects among the jobs that wait only for a consumer: by priority, fairness, then send order. */
final class ReadyJobs {
  static final Comparator<IndexKey> START_ORDER =
      Comparator.comparingInt(IndexKey::getPriorityRank)
          .thenComparingLong(IndexKey::minor)
          .thenComparingLong(IndexKey::sequence);

  // A client that polls opens a consumer for each call, and should not scan again each time.
  private static final int MAX_UNUSED_SCANS = 16;

  private final HoldStore store;
  private final BitSet usedLanes = new BitSet();
  private final List<FairnessRounds> roundsByPriority;
  private final LinkedHashMap<JobFilter, FilterScan> scans = new LinkedHashMap<>();

  ReadyJobs(HoldStore store) {
    this.store = store;
    usedLanes.set(0, QueuedJob.LANE_COUNT);
    roundsByPriority =
        IntStream.rangeClosed(0, QueuedJob.MAX_PRIORITY)
            .mapToObj(priority -> new FairnessRounds(store, priority, findFirstRound(priority)))
            .toList();
  }

  private long findFirstRound(int priority) {
    int rank = QueuedJob.MAX_PRIORITY - priority;
    return listLaneHeads().stream()
        .filter(head -> hasFairnessKeys(head.getLane()))
        .map(head -> head.major() - head.getPriorityRank() + rank)
        .flatMap(major ->
            store
                .listJobs(IndexKey.lowest(Index.READY, "", major), key -> key.major() == major, 1)
                .stream())
        .mapToLong(job -> job.round)
        .min()
        .orElse(0);
  }

  static boolean hasFairnessKeys(int lane) {
    return lane % 2 == 1;
  }

  FairnessRounds getRounds(QueuedJob job) {
    return roundsByPriority.get(job.priority);
  }

  /** Call after a job has entered the ready index. */
  void onJobReady(QueuedJob job) {
    usedLanes.set(job.getLane());
    for (FilterScan scan : scans.values()) {
      scan.onJobReady(job);
    }
  }

  /** Returns null if no job matches, or {@code steps} ran out first. */
  @Nullable QueuedJob findNextJob(JobFilter filter, StepBudget steps) {
    FilterScan scan = scans.computeIfAbsent(filter, _ -> new FilterScan(filter, store));
    IndexKey keyed = null;
    IndexKey shared = null;
    for (int lane = usedLanes.nextSetBit(0); lane >= 0; lane = usedLanes.nextSetBit(lane + 1)) {
      IndexKey head = scan.lanes.get(lane) ? findLaneHead(lane) : null;
      IndexKey match = head == null ? null : scan.findFirstMatch(head, steps);
      if (match != null && hasFairnessKeys(lane)) {
        keyed = selectEarlier(keyed, match);
      } else if (match != null) {
        shared = selectEarlier(shared, match);
      }
    }
    IndexKey next = shared == null ? keyed : keyed == null ? shared : selectByTurn(keyed, shared);
    return next == null || steps.isExhausted() ? null : store.getJob(next);
  }

  private static IndexKey selectEarlier(@Nullable IndexKey best, IndexKey candidate) {
    return best == null || START_ORDER.compare(candidate, best) < 0 ? candidate : best;
  }

  private IndexKey selectByTurn(IndexKey keyed, IndexKey shared) {
    int rank = keyed.getPriorityRank();
    if (rank != shared.getPriorityRank()) {
      return selectEarlier(keyed, shared);
    }
    return roundsByPriority.get(QueuedJob.MAX_PRIORITY - rank).isSharedKeyNext() ? shared : keyed;
  }

  private @Nullable IndexKey findLaneHead(int lane) {
    IndexKey head = store.findCeiling(IndexKey.lowestInLane(lane));
    if (head != null && head.getLane() == lane) {
      return head;
    }
    usedLanes.clear(lane);
    for (FilterScan scan : scans.values()) {
      scan.onLaneEmpty(lane);
    }
    return null;
  }

  List<IndexKey> listLaneHeads() {
    List<IndexKey> heads = new ArrayList<>();
    for (int lane = usedLanes.nextSetBit(0); lane >= 0; lane = usedLanes.nextSetBit(lane + 1)) {
      IndexKey head = findLaneHead(lane);
      if (head != null) {
        heads.add(head);
      }
    }
    return heads;
  }

  /** Drops the oldest scans whose filter is not among {@code filtersInUse}. */
  void evictScans(Collection<JobFilter> filtersInUse) {
    List<JobFilter> unused =
        scans.keySet().stream().filter(filter -> !filtersInUse.contains(filter)).toList();
    unused.stream().limit(Math.max(0, unused.size() - MAX_UNUSED_SCANS)).forEach(scans::remove);
  }
}
