package io.waybill.broker.scheduler;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.QueueCondition;
import io.waybill.broker.hold.QueuedJob;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Visits the ready jobs in start order, and then those that wait for a key. */
public final class BrowseCursor {
  private final PriorityQueue<IndexKey> laneCursors = new PriorityQueue<>(ReadyJobs.START_ORDER);
  private @Nullable IndexKey heldCursor;

  /** Returns null after the last job. The store may change between calls. */
  public @Nullable QueuedJob findNextJob(HoldStore store) {
    IndexKey cursor = heldCursor;
    if (cursor == null) {
      cursor = IndexKey.lowest(Index.LIMITED, "");
      heldCursor = cursor;
      for (int lane = 0; lane < QueuedJob.LANE_COUNT; lane++) {
        addLaneCursor(store, IndexKey.lowestInLane(lane));
      }
    }
    while (!laneCursors.isEmpty()) {
      IndexKey key = laneCursors.remove();
      addLaneCursor(store, key.getSuccessor());
      if (key.equals(store.findCeiling(key))) {
        return store.getJob(key);
      }
    }
    return findNextHeldJob(store, cursor);
  }

  private void addLaneCursor(HoldStore store, IndexKey from) {
    IndexKey key = store.findCeiling(from);
    if (key != null && key.getLane() == from.getLane()) {
      laneCursors.add(key);
    }
  }

  private @Nullable QueuedJob findNextHeldJob(HoldStore store, IndexKey from) {
    for (IndexKey key = store.findCeiling(from);
        key != null;
        key = store.findCeiling(key.getSuccessor())) {
      QueuedJob job = store.getJob(key);
      if (key.index() == Index.LIMITED || job.condition == QueueCondition.ORDER_KEY) {
        heldCursor = key.getSuccessor();
        return job;
      }
    }
    return from.index() == Index.LIMITED
        ? findNextHeldJob(store, IndexKey.lowest(Index.ORDER, ""))
        : null;
  }
}
