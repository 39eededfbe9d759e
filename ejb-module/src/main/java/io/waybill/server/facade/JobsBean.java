package io.waybill.server.facade;

import io.waybill.Body;
import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Page;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.WaybillException;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.FlushingJobReader;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.search.StateCounts;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.control.JobController;
import io.waybill.server.job.control.JobResender;
import io.waybill.server.job.control.WaitReasonResolver;
import io.waybill.server.job.group.JobGroupController;
import io.waybill.server.job.group.JobGroupReader;
import io.waybill.server.job.pull.LeaseRegistry;
import io.waybill.server.job.step.WorkflowReader;
import io.waybill.server.security.caller.Caller;
import io.waybill.server.security.caller.TransactionGuard;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.LocalBean;
import jakarta.ejb.Remote;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptors;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The facade for the history and for single jobs. */
@Stateless
@LocalBean
@Remote(Jobs.class)
@Typed(JobsBean.class)
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class JobsBean implements Jobs {
  private static final Duration PAGE_FLUSH_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration COUNT_FLUSH_TIMEOUT = Duration.ofSeconds(30);

  @Inject JobSearcher jobSearcher;
  @Inject FlushingJobReader flushingJobReader;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject LeaseRegistry leaseRegistry;
  @Inject WaitReasonResolver waitReasonResolver;
  @Inject JobController jobController;
  @Inject JobResender jobResender;
  @Inject JobGroupReader jobGroupReader;
  @Inject JobGroupController jobGroupController;
  @Inject WorkflowReader workflowReader;
  @Resource SessionContext context;

  @Override
  public Page<JobRecord> search(JobQuery query) {
    if (query.cursor() == null) {
      ledgerBarrier.flushBestEffort(FlushScope.ofQuery(query));
    }
    Caller caller = Caller.of(context);
    Page<JobRow> page = jobSearcher.findPage(query, caller);
    return new Page<>(
        page.items().stream().map(row -> JobRecordMapper.toJobRecord(row, caller)).toList(),
        page.next());
  }

  @Override
  public Map<JobState, Long> counts(JobQuery query) {
    if (!ledgerBarrier.tryFlush(FlushScope.ofQuery(query), COUNT_FLUSH_TIMEOUT)) {
      throw WaybillException.unavailable(
          "Exact counts are unavailable: ledger flush timed out after %d ms; retry the request"
              .formatted(COUNT_FLUSH_TIMEOUT.toMillis()),
          null);
    }
    return jobSearcher.countMatches(query, Caller.of(context));
  }

  /** Whether the history has every event so far that {@code query} could match. */
  public boolean isHistoryCurrent(JobQuery query) {
    return ledgerBarrier.tryFlush(FlushScope.ofQuery(query), PAGE_FLUSH_TIMEOUT);
  }

  /** A quick count for a page, which stops early and marks the states where it did. */
  public StateCounts countStates(JobQuery query) {
    return jobSearcher.countStates(query, Caller.of(context));
  }

  @Override
  public Body body(JobId id) {
    Caller caller = Caller.of(context);
    return leaseRegistry
        .findLeasedBody(caller, id)
        .orElseGet(
            () -> authorizedJobReader.readBody(authorizedJobReader.getJob(id, caller), caller));
  }

  @Override
  public Body result(JobId id) {
    Caller caller = Caller.of(context);
    return authorizedJobReader.readResult(authorizedJobReader.getJob(id, caller), caller);
  }

  @Override
  public String why(JobId id) {
    Caller caller = Caller.of(context);
    JobRow row = authorizedJobReader.getJob(id, caller);
    return workflowReader
        .describeWait(row, caller)
        .orElseGet(() ->
            waitReasonResolver.resolveReason(JobRecordMapper.toJobRecord(row, caller), caller));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobRecord cancel(JobId id) {
    return jobController.cancelJob(id, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobRecord retry(JobId id) {
    return jobController.retryJob(id, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobRecord runNow(JobId id) {
    return jobController.runJobNow(id, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobRecord move(JobId id, String queue) {
    return jobController.moveJob(id, queue, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobRecord dismiss(JobId id) {
    return jobController.dismissJob(id, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobId resend(JobId id, Body body) {
    return jobResender.resendJob(id, body, Caller.of(context));
  }

  @Override
  public JobGroup group(JobId id) {
    return jobGroupReader.getGroup(id, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobGroup cancelGroup(JobId id) {
    return jobGroupController.cancelGroup(id, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobGroup retryGroup(JobId id) {
    return jobGroupController.retryGroup(id, Caller.of(context));
  }

  @Override
  public List<StepRecord> listSteps(JobId id) {
    return workflowReader.listSteps(id, Caller.of(context));
  }

  @Override
  public List<SignalRecord> listSignals(JobId id) {
    return workflowReader.listSignals(id, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobRecord restartFromStep(JobId id, String step) {
    return jobController.restartJob(id, step, Caller.of(context));
  }
}
