package io.waybill.server.facade;

import io.waybill.BatchQueueRecord;
import io.waybill.Batches;
import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.job.batch.BatchAssembler;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.audit.AuditLogger;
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
import java.util.List;

/** The facade for batch queues. */
@Stateless
@LocalBean
@Remote(Batches.class)
@Typed(BatchesBean.class)
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class BatchesBean implements Batches {
  @Inject QueueRegistry queueRegistry;
  @Inject BatchAssembler batchAssembler;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject AuditLogger auditLogger;
  @Resource SessionContext context;

  @Override
  public List<BatchQueueRecord> list() {
    Caller caller = Caller.of(context);
    ledgerBarrier.flushBestEffort();
    return batchAssembler.describeQueues(
        queueRegistry.listQueues().stream()
            .filter(definition ->
                definition.settings().collects() && caller.hasRight(Right.VIEW, definition.name()))
            .toList());
  }

  @Override
  public long collected(String queue) {
    Caller.of(context).requireRight(Right.VIEW, queue);
    String name = requireBatchQueue(queue);
    ledgerBarrier.flushBestEffort();
    return batchAssembler.countCollected(name);
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public List<JobId> release(String queue) {
    Caller caller = Caller.of(context).requireRight(Right.OPERATE, queue);
    String name = requireBatchQueue(queue);
    ledgerBarrier.flushOrThrow(FlushScope.ofQueue(name));
    return auditLogger.callAudited(
        caller,
        "release-batch",
        name,
        "",
        () -> batchAssembler.releaseBatches(name, caller.name()));
  }

  private String requireBatchQueue(String queue) {
    QueueDefinition definition = queueRegistry.getQueue(queue);
    if (!definition.settings().collects()) {
      throw WaybillException.conflict(
          "%s is not a batch queue; set batchSize, batchAge, batchSchedule or batchOnRequest",
          definition.name());
    }
    return definition.name();
  }
}
