package io.waybill.server.job.group;

import io.waybill.BulkOperation.Kind;
import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.history.store.StoredJobGroup;
import io.waybill.server.job.group.GroupOperationRepository.GroupOperation;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.event.LedgerEvent.GroupChanged;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.TreeSet;

/** Authorizes, starts and audits an operator's commands on a job group. */
@ApplicationScoped
public class JobGroupController {
  @Inject JobGroupReader jobGroupReader;
  @Inject GroupOperationExecutor operationExecutor;
  @Inject BrokerClient brokerClient;
  @Inject AuditLogger auditLogger;

  public JobGroup cancelGroup(JobId id, Caller caller) {
    return runOperation("cancel-job-group", Kind.CANCEL, id, caller);
  }

  public JobGroup retryGroup(JobId id, Caller caller) {
    return runOperation("retry-job-group", Kind.RETRY, id, caller);
  }

  private JobGroup runOperation(String action, Kind kind, JobId id, Caller caller) {
    StoredJobGroup group = jobGroupReader.getStoredGroup(id, caller);
    var queues = new TreeSet<>(group.getQueues());
    queues.forEach(queue -> caller.requireRight(Right.OPERATE, queue));
    caller.requireRightOnAny(Right.OPERATE);
    auditLogger.runAudited(
        caller,
        action,
        id.toString(),
        String.join(", ", queues),
        () -> {
          long now = HybridClock.nextTimestamp();
          if (kind == Kind.CANCEL && !group.sealed()) {
            // Otherwise the jobs that wait for the group would wait indefinitely.
            brokerClient.commit(
                new BrokerTransaction()
                    .addEvent(new GroupChanged(now, id, group.submitter(), true)));
          }
          operationExecutor.startOperation(new GroupOperation(id, kind, caller.name(), now, null));
        });
    return jobGroupReader.getGroup(id, caller);
  }
}
