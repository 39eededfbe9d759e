package io.waybill.server.job.bulk;

import io.waybill.BulkOperation.Kind;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.bulk.BulkItem.Stage;
import io.waybill.server.job.control.ControlRequestCoordinator;
import io.waybill.server.job.control.FailureDismisser;
import io.waybill.server.job.control.ManualRetryExecutor;
import io.waybill.server.job.control.RunNowExecutor;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Advances a bulk operation by one step. Jobs are counted and stored as TAKEN before the operation
 * is applied to them, and it is applied again to a TAKEN job that is unchanged. A crash at any
 * point therefore loses, duplicates or miscounts no job.
 */
@ApplicationScoped
class BulkOperationExecutor {
  private static final int MAX_JOBS_PER_STEP = 1000;
  private static final int MAX_OPEN_JOBS = 5000;

  @Inject BulkOperationRepository bulkOperationRepository;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobRepository jobRepository;
  @Inject QueueRegistry queueRegistry;
  @Inject ManualRetryExecutor manualRetryExecutor;
  @Inject ControlRequestCoordinator controlRequestCoordinator;
  @Inject FailureDismisser failureDismisser;
  @Inject RunNowExecutor runNowExecutor;

  /**
   * Returns true if the step dispatched jobs and the operation has no rate limit, so that the next
   * step may follow without delay.
   */
  boolean executeStep(OperationRow operation) {
    ledgerBarrier.flushOrThrow(operation.getFlushScope());
    int closedCount = closeCompletedItems(operation);
    int allowedCount =
        Math.min(
            operation.getAllowedCount(HybridClock.nextTimestamp()),
            Math.min(MAX_JOBS_PER_STEP, MAX_OPEN_JOBS - operation.openJobs));
    return allowedCount > 0
        && dispatchItems(operation, allowedCount, closedCount) > 0
        && operation.perSecond == 0;
  }

  /** Closes the TAKEN items that need no further tracking, and returns their count. */
  private int closeCompletedItems(OperationRow operation) {
    List<BulkItem> openItems =
        bulkOperationRepository.findItems(operation, Stage.TAKEN, MAX_OPEN_JOBS);
    Map<JobId, JobRow> rows = findRows(openItems);
    List<JobRow> unappliedRows = new ArrayList<>();
    List<BulkItem> closedItems = new ArrayList<>();
    for (BulkItem item : openItems) {
      JobRow row = rows.get(item.jobId());
      boolean unchanged = row != null && isApplicable(operation, item, row);
      if (row != null && unchanged) {
        unappliedRows.add(row);
      }
      if (operation.kind != Kind.RETRY) {
        closedItems.add(item);
      } else if (!unchanged
          && (row == null || row.getJobState().isFinished() || hasFailed(row, item))) {
        operation.recordOutcome(
            row != null && row.getJobState() == JobState.SUCCEEDED && !hasFailed(row, item));
        closedItems.add(item);
      }
    }
    applyOperation(operation, unappliedRows);
    operation.openJobs -= closedItems.size();
    var previousState = operation.state;
    operation.finishIfDone();
    if (!closedItems.isEmpty() || operation.state != previousState) {
      bulkOperationRepository.closeItems(operation, closedItems);
    }
    return closedItems.size();
  }

  // The first failed attempt counts as a failure, since the last attempt may be hours later.
  private static boolean hasFailed(JobRow row, BulkItem item) {
    return row.getAttemptLog().attempts().stream()
        .anyMatch(attempt -> attempt.run() > item.run() && attempt.error() != null);
  }

  private int dispatchItems(OperationRow operation, int allowedCount, int closedCount) {
    List<BulkItem> pending =
        bulkOperationRepository.findItems(operation, Stage.PENDING, MAX_JOBS_PER_STEP);
    Map<JobId, JobRow> rows = findRows(pending);
    Map<String, Long> waitingCounts = countWaitingByQueue();
    List<BulkItem> skipped = new ArrayList<>();
    List<BulkItem> taken = new ArrayList<>();
    List<JobRow> selectedRows = new ArrayList<>();
    for (BulkItem item : pending) {
      JobRow row = rows.get(item.jobId());
      if (taken.size() == allowedCount) {
        break;
      } else if (row == null || !isApplicable(operation, item, row)) {
        skipped.add(item);
      } else if (operation.kind != Kind.RETRY
          || waitingCounts.merge(row.getQueue(), 1L, Long::sum)
              <= getMaxWaiting(row.getQueue(), closedCount)) {
        taken.add(item);
        selectedRows.add(row);
      }
    }
    boolean blocked = taken.isEmpty() && skipped.isEmpty();
    if (blocked && operation.note != null) {
      return 0;
    }
    operation.note = blocked ? "It waits behind the jobs that are in the queue" : null;
    operation.skipped += skipped.size();
    operation.recordDispatched(taken.size(), HybridClock.nextTimestamp());
    bulkOperationRepository.takeItems(operation, taken, skipped);
    applyOperation(operation, selectedRows);
    return selectedRows.size();
  }

  // Retries keep their priority. To avoid delaying live jobs, they are enqueued only while the
  // backlog is short: one job per slot, or twice the number that finished in the last step.
  private int getMaxWaiting(String queue, int closedCount) {
    int concurrency = queueRegistry.getSettings(queue).number(Setting.CONCURRENCY);
    // A pull queue with no limit has an unknown number of slots.
    int slotCount =
        concurrency == 0 ? QueueSettings.DEFAULTS.number(Setting.CONCURRENCY) : concurrency;
    return Math.max(slotCount, 2 * closedCount);
  }

  private Map<String, Long> countWaitingByQueue() {
    Map<String, Long> waitingCounts = new HashMap<>();
    jobRepository.listPartitions().stream()
        .filter(partition -> partition.state() == JobState.WAITING)
        .forEach(
            partition -> waitingCounts.merge(partition.queue(), partition.jobCount(), Long::sum));
    return waitingCounts;
  }

  private boolean isApplicable(OperationRow operation, BulkItem item, JobRow row) {
    return row.getRun() == item.run()
        && operation.coversQueue(row.getQueue())
        && operation.kind.appliesTo(row.getJobState())
        && switch (operation.kind) {
          case RETRY -> queueRegistry.findQueue(row.getQueue()).isPresent() && !row.isBodyDeleted();
          case MOVE ->
              !row.getQueue().equals(operation.moveTo)
                  && queueRegistry.findQueue(Objects.requireNonNull(operation.moveTo)).isPresent();
          case DISMISS -> !row.getAttemptLog().details().dismissed();
          // A job that ran and is retrying again has the same run number, and must not run twice.
          case RUN_NOW ->
              row.getChangedAt() < operation.createdAt
                  && queueRegistry.findQueue(row.getQueue()).isPresent();
          case CANCEL, PURGE -> true;
        };
  }

  private void applyOperation(OperationRow operation, List<JobRow> rows) {
    if (rows.isEmpty()) {
      return;
    }
    switch (operation.kind) {
      case RETRY -> manualRetryExecutor.retryUnchanged(rows, operation.getOperatorName());
      case DISMISS -> failureDismisser.dismissJobs(rows, operation.getOperatorName());
      case RUN_NOW -> runNowExecutor.runJobsNow(rows, operation.getOperatorName());
      case CANCEL, PURGE, MOVE ->
          controlRequestCoordinator.submitRequests(
              rows, operation.moveTo, operation.getOperatorName());
    }
  }

  private Map<JobId, JobRow> findRows(List<BulkItem> items) {
    return jobRepository.find(items.stream().map(BulkItem::jobId).toList()).stream()
        .collect(Collectors.toMap(JobRow::getJobId, row -> row));
  }
}
