package io.waybill.server.job.control;

import io.waybill.BulkOperation.Kind;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.internal.policy.RunNowRule;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.ledger.FlushingJobReader;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.hold.HoldReleaser;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.function.Consumer;

/** Authorizes, applies and audits an operator's commands on a single job. */
@ApplicationScoped
public class JobController {
  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject FlushingJobReader flushingJobReader;
  @Inject ControlRequestCoordinator controlRequestCoordinator;
  @Inject ManualRetryExecutor manualRetryExecutor;
  @Inject RunNowExecutor runNowExecutor;
  @Inject FailureDismisser failureDismisser;
  @Inject HoldReleaser holdReleaser;
  @Inject AuditLogger auditLogger;

  public JobRecord cancelJob(JobId id, Caller caller) {
    return runJobOperation(
        "cancel-job",
        id,
        "",
        caller,
        row -> {
          if (!row.getJobState().isFinished()) {
            holdReleaser.checkNotInActiveBatch(id);
            controlRequestCoordinator.submitRequests(List.of(row), null, caller.name());
          } else if (row.getJobState() != JobState.CANCELLED) {
            throw WaybillException.conflict(
                "Job %s cannot be cancelled: it has already ended as %s", id, row.getJobState());
          }
        });
  }

  public JobRecord retryJob(JobId id, Caller caller) {
    return runJobOperation(
        "retry-job", id, "", caller, row -> manualRetryExecutor.retryJob(id, caller.name(), null));
  }

  public JobRecord restartJob(JobId id, String step, Caller caller) {
    return runJobOperation(
        "restart-job",
        id,
        " from step " + step,
        caller,
        row -> manualRetryExecutor.retryJob(id, caller.name(), step));
  }

  public JobRecord runJobNow(JobId id, Caller caller) {
    return runJobOperation(
        "run-job-now",
        id,
        "",
        caller,
        row -> {
          RunNowRule.checkState(id, row.getJobState());
          runNowExecutor.runJobNow(row, caller.name());
        });
  }

  public JobRecord moveJob(JobId id, String queue, Caller caller) {
    return runJobOperation(
        "move-job",
        id,
        " to " + queue,
        caller,
        row -> {
          caller.requireMove(row.getQueue(), queue);
          String target = controlRequestCoordinator.resolveMoveTarget(queue);
          if (!Kind.MOVE.appliesTo(row.getJobState())) {
            throw WaybillException.conflict(
                "Job %s is %s; only one that is waiting can be moved", id, row.getJobState());
          } else if (!target.equals(row.getQueue())) {
            holdReleaser.checkNotInActiveBatch(id);
            controlRequestCoordinator.submitRequests(List.of(row), target, caller.name());
          }
        });
  }

  public JobRecord dismissJob(JobId id, Caller caller) {
    return runJobOperation(
        "dismiss-job",
        id,
        "",
        caller,
        row -> {
          if (!Kind.DISMISS.appliesTo(row.getJobState())) {
            throw WaybillException.conflict(
                "Job %s is %s; only a failed or interrupted job can be dismissed",
                id, row.getJobState());
          }
          failureDismisser.dismissJobs(List.of(row), caller.name());
        });
  }

  private JobRecord runJobOperation(
      String action, JobId id, String detail, Caller caller, Consumer<JobRow> operation) {
    JobRow row = authorizedJobReader.getJob(id, caller);
    caller.requireRight(Right.OPERATE, row.getQueue());
    auditLogger.runAudited(
        caller, action, id.toString(), row.getQueue() + detail, () -> operation.accept(row));
    return JobRecordMapper.toJobRecord(flushingJobReader.getChangedJob(id), caller);
  }
}
