package io.waybill.server.facade;

import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.job.reply.OutcomeAwaiter;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Waits for a job to finish without reading its result, and so requires only the right to see the
 * job.
 */
@Stateless
@PermitAll
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class JobCompletionBean {
  @Inject OutcomeAwaiter outcomeAwaiter;
  @Inject AuthorizedJobReader authorizedJobReader;
  @Resource SessionContext context;

  /** Returns whether the caller may read the job's body, result and properties. */
  public boolean isReadable(JobId id) {
    Caller caller = Caller.of(context);
    return authorizedJobReader.getJob(id, caller).isReadableBy(caller);
  }

  /** Returns empty if the job has not finished within {@code timeout}. */
  public Optional<JobRecord> awaitCompletion(JobId id, Duration timeout) {
    Caller caller = Caller.of(context);
    return outcomeAwaiter
        .awaitCompletion(id, timeout, caller, UnaryOperator.identity())
        .map(row -> JobRecordMapper.toJobRecord(row, caller));
  }

  /**
   * Like {@link #awaitCompletion}, for a job that the caller has just sent, which may not be in the
   * history yet.
   */
  public Optional<JobRecord> awaitNewJobCompletion(JobId id, Duration timeout) {
    Caller caller = Caller.of(context);
    return outcomeAwaiter
        .awaitNewJobCompletion(id, timeout)
        .filter(row -> row.isVisibleTo(caller))
        .map(row -> JobRecordMapper.toJobRecord(row, caller));
  }
}
