package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.internal.JobErrors;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.wire.message.JobIdGenerator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Optional;

/** Reads a job's row after a ledger flush, so that a job that was just sent is found. */
@ApplicationScoped
public class FlushingJobReader {
  // Covers one round of a busy ledger writer.
  private static final Duration UNFINISHED_JOB_FLUSH_TIMEOUT = Duration.ofSeconds(2);

  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobRepository jobRepository;

  /** The flush is required if the job has no row yet, and best-effort otherwise. */
  public Optional<JobRow> findJob(JobId id) {
    Optional<JobRow> row = jobRepository.find(id);
    if (row.isEmpty()) {
      return findUnwrittenJob(id);
    } else if (row.get().getJobState().isFinished()) {
      return ledgerBarrier.flushBestEffort(new FlushScope.OfJob(id)) ? jobRepository.find(id) : row;
    } else if (FlushOnceScope.claimFlush()) {
      ledgerBarrier.tryFlushRecordedJob(id, UNFINISHED_JOB_FLUSH_TIMEOUT);
      return jobRepository.find(id);
    }
    return row;
  }

  private Optional<JobRow> findUnwrittenJob(JobId id) {
    boolean flushed =
        id.uuid().version() == JobIdGenerator.KEYED_ID_VERSION
            ? ledgerBarrier.tryFlush(new FlushScope.OfJob(id), LedgerBarrier.REQUIRED_FLUSH_TIMEOUT)
            : ledgerBarrier.tryFlushRecordedJob(id, LedgerBarrier.REQUIRED_FLUSH_TIMEOUT);
    Optional<JobRow> row = jobRepository.find(id);
    if (row.isEmpty() && !flushed) {
      throw LedgerBarrier.createTimeoutException();
    }
    return row;
  }

  /** For the response to a committed change, which waits for the history but must not fail. */
  public JobRow getChangedJob(JobId id) {
    ledgerBarrier.tryFlush(new FlushScope.OfJob(id), LedgerBarrier.REQUIRED_FLUSH_TIMEOUT);
    return jobRepository.find(id).orElseThrow(() -> JobErrors.createNotFoundException(id));
  }

  public JobRow getJob(JobId id) {
    return findJob(id).orElseThrow(() -> JobErrors.createNotFoundException(id));
  }
}
