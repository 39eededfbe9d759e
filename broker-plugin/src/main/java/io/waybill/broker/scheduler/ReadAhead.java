package io.waybill.broker.scheduler;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.QueuedJob;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Chooses the jobs to load with one that is about to start, since each load costs two syncs. */
final class ReadAhead {
  private static final int MAX_JOBS = 2000;

  // Few enough that the successors of many keys fit in memory together.
  private static final int MAX_JOBS_PER_KEY = 128;

  private ReadAhead() {}

  /** Distinct jobs, starting with {@code job}: the rest of its lane, then their successors. */
  static List<QueuedJob> listJobs(HoldStore store, QueuedJob job, JobFilter filter) {
    Map<Long, QueuedJob> jobs = new LinkedHashMap<>(Map.of(job.sequence, job));
    int maxCount = Math.min(MAX_JOBS, store.getMaxLoadCount());
    List<QueuedJob> readyJobs =
        store.listJobs(IndexKey.ofReadyJob(job), key -> key.getLane() == job.getLane(), maxCount);
    for (QueuedJob readyJob : readyJobs) {
      if (!readyJob.isInMemory() && filter.matchesJob(readyJob, store)) {
        jobs.putIfAbsent(readyJob.sequence, readyJob);
      }
    }
    int successorCount = Math.min(MAX_JOBS_PER_KEY, (maxCount - jobs.size()) / jobs.size());
    for (QueuedJob readyJob : List.copyOf(jobs.values())) {
      if (readyJob.orderKey != null) {
        addSuccessors(store, Index.ORDER, readyJob.orderKey, successorCount, jobs);
      }
    }
    addSuccessors(store, Index.LIMITED, job.fairnessKey, successorCount, jobs);
    return List.copyOf(jobs.values());
  }

  private static void addSuccessors(
      HoldStore store, Index index, String name, int maxCount, Map<Long, QueuedJob> jobs) {
    store
        .listJobs(IndexKey.lowest(index, name), key -> key.name().equals(name), maxCount)
        .forEach(successor -> jobs.putIfAbsent(successor.sequence, successor));
  }
}
