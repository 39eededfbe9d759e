package io.waybill.broker.hold;

import io.waybill.JobId;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The waiting jobs of one queue whose messages are on the heap and in the journal. */
final class MemoryTier {
  // The heap that a job uses here, beyond its message.
  private static final int OVERHEAD_BYTES = 350;

  final NavigableMap<IndexKey, QueuedJob> index = new TreeMap<>();

  private final MemoryBudget budget;
  private final Set<QueuedJob> jobs = new LinkedHashSet<>();
  private final Map<JobId, QueuedJob> jobsById = new HashMap<>();
  private long usedBytes;

  MemoryTier(MemoryBudget budget) {
    this.budget = budget;
  }

  void addJob(QueuedJob job) {
    job.memoryBytes = job.getReference().getMessageMemoryEstimate() + OVERHEAD_BYTES;
    addUsage(job.memoryBytes);
    jobs.add(job);
    jobsById.put(job.id, job);
    addKeys(job);
  }

  void removeJob(QueuedJob job) {
    addUsage(-job.memoryBytes);
    jobs.remove(job);
    jobsById.remove(job.id, job);
    removeKeys(job);
  }

  void addKeys(QueuedJob job) {
    IndexKey.listKeys(job).forEach(key -> index.put(key, job));
  }

  void removeKeys(QueuedJob job) {
    IndexKey.listKeys(job).forEach(index::remove);
  }

  private void addUsage(long bytes) {
    usedBytes += bytes;
    budget.addUsage(bytes);
  }

  @Nullable QueuedJob findJob(JobId id) {
    return jobsById.get(id);
  }

  /** In the order in which they entered memory. */
  Set<QueuedJob> getJobs() {
    return Collections.unmodifiableSet(jobs);
  }

  long getUsedBytes() {
    return usedBytes;
  }
}
