package io.waybill.broker.scheduler;

import io.waybill.JobId;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.JobJournal;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.wire.message.ReturnReason;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;

/** Removes the jobs that will not start here: expired, recalled, or in a deleted queue. */
final class JobReturns {
  private static final int MAX_PENDING_RECALLS = 10_000;

  private final WaitingJobs waitingJobs;
  private final JobJournal journal;

  // Jobs that were running or had not arrived when they were recalled. Returning one after its
  // request has ended does no harm, since the application then requeues it.
  private final LinkedHashSet<JobId> pendingRecalls = new LinkedHashSet<>();

  JobReturns(WaitingJobs waitingJobs, JobJournal journal) {
    this.waitingJobs = waitingJobs;
    this.journal = journal;
  }

  void recallJobs(Collection<JobId> ids) throws Exception {
    for (JobId id : ids) {
      if (waitingJobs.store.findJob(id) == null
          && pendingRecalls.add(id)
          && pendingRecalls.size() > MAX_PENDING_RECALLS) {
        pendingRecalls.removeFirst();
      }
    }
    List<QueuedJob> jobs = findJobs(ids);
    while (!jobs.isEmpty()) {
      returnChunk(jobs, ReturnReason.RECALLED);
      jobs = findJobs(ids);
    }
  }

  private List<QueuedJob> findJobs(Collection<JobId> ids) {
    return ids.stream()
        .distinct()
        .map(waitingJobs.store::findJob)
        .filter(Objects::nonNull)
        .limit(StepBudget.MAX_STEPS)
        .toList();
  }

  /** Returns whether the job has a pending recall, and forgets that. */
  boolean takeRecall(QueuedJob job) {
    return !pendingRecalls.isEmpty() && pendingRecalls.remove(job.id);
  }

  /** Returns whether any job had expired. */
  boolean returnExpiredChunk(long nowMillis) throws Exception {
    return returnChunk(
        waitingJobs.store.listJobs(
            IndexKey.lowest(Index.EXPIRY, ""),
            key -> key.major() <= nowMillis,
            StepBudget.MAX_STEPS),
        ReturnReason.EXPIRED);
  }

  /**
   * Returns as many of the jobs as can be loaded at once. The result is false if there are none.
   */
  boolean returnChunk(List<QueuedJob> jobs, ReturnReason reason) throws Exception {
    if (jobs.isEmpty()) {
      return false;
    }
    waitingJobs.store.loadJobs(jobs);
    List<QueuedJob> loadedJobs = jobs.stream().filter(QueuedJob::isInMemory).toList();
    journal.returnJobs(loadedJobs, reason);
    loadedJobs.forEach(waitingJobs.store::removeJob);
    loadedJobs.forEach(waitingJobs::releaseSuccessors);
    return true;
  }
}
