package io.waybill.broker.scheduler;

import io.waybill.JobId;
import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.QueuedJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which job holds each order key: a running one, or else the first in the order index. */
final class OrderKeys {
  private final HoldStore store;

  // A key has several running jobs only if they started while orderByKey was false.
  private final Map<String, List<QueuedJob>> runningByKey = new HashMap<>();

  private boolean enabled = true;

  OrderKeys(HoldStore store) {
    this.store = store;
  }

  boolean isEnabled() {
    return enabled;
  }

  void setEnabled(boolean enabled) {
    this.enabled = enabled;
  }

  /** Whether another job must end first. The job need not be in the store. */
  boolean isBlocked(QueuedJob job) {
    String key = job.orderKey;
    if (key == null || !enabled) {
      return false;
    } else if (runningByKey.containsKey(key)) {
      return true;
    }
    IndexKey first = store.findFirst(Index.ORDER, key);
    return first != null && first.compareTo(IndexKey.ofOrderedJob(key, job)) < 0;
  }

  /** The waiting job whose turn it is, or null. */
  @Nullable QueuedJob findNextJob(String key) {
    IndexKey first =
        enabled && runningByKey.containsKey(key) ? null : store.findFirst(Index.ORDER, key);
    return first == null ? null : store.getJob(first);
  }

  @Nullable JobId findHolder(String key) {
    List<QueuedJob> running = runningByKey.get(key);
    QueuedJob holder = running == null ? findNextJob(key) : running.getFirst();
    return holder == null ? null : holder.id;
  }

  void recordStart(QueuedJob job) {
    if (job.orderKey != null) {
      runningByKey.computeIfAbsent(job.orderKey, _ -> new ArrayList<>(1)).add(job);
    }
  }

  void recordEnd(QueuedJob job) {
    if (job.orderKey != null) {
      runningByKey.computeIfPresent(
          job.orderKey, (_, jobs) -> jobs.remove(job) && jobs.isEmpty() ? null : jobs);
    }
  }
}
