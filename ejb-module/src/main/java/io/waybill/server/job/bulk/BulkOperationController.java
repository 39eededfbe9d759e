package io.waybill.server.job.bulk;

import io.waybill.BulkOperation;
import io.waybill.BulkRequest;
import io.waybill.WaybillException;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Authorizes, applies and audits an operator's commands on bulk operations. */
@ApplicationScoped
public class BulkOperationController {
  private static final int MAX_LISTED = 100;

  @Inject BulkOperationRepository bulkOperationRepository;
  @Inject BulkPreviewBuilder bulkPreviewBuilder;
  @Inject BulkOperationScheduler bulkOperationScheduler;
  @Inject AuditLogger auditLogger;

  public BulkOperation createPreview(BulkRequest request, Caller caller) {
    OperationRow operation = bulkPreviewBuilder.createPreview(request, caller);
    bulkOperationScheduler.deleteExpiredPreviews();
    return operation.toRecord(caller);
  }

  public BulkOperation confirmOperation(UUID id, int tryFirst, int perSecond, Caller caller) {
    checkNotNegative("tryFirst", tryFirst);
    checkNotNegative("perSecond", perSecond);
    return updateOperation(
        "confirm-bulk",
        id,
        caller,
        operation -> operation.confirm(caller, tryFirst, perSecond, HybridClock.nextTimestamp()));
  }

  public BulkOperation releaseOperation(UUID id, int perSecond, Caller caller) {
    checkNotNegative("perSecond", perSecond);
    return updateOperation(
        "release-bulk",
        id,
        caller,
        operation -> operation.release(perSecond, HybridClock.nextTimestamp()));
  }

  public BulkOperation stopOperation(UUID id, Caller caller) {
    return updateOperation("stop-bulk", id, caller, operation -> operation.stop(caller));
  }

  public BulkOperation getOperation(UUID id, Caller caller) {
    return bulkOperationScheduler.getOperation(id, caller).toRecord(caller);
  }

  public List<BulkOperation> listOperations(Caller caller) {
    return bulkOperationRepository.findRecent(MAX_LISTED).stream()
        .filter(operation -> operation.isVisibleTo(caller))
        .map(operation -> operation.toRecord(caller))
        .toList();
  }

  private BulkOperation updateOperation(
      String action, UUID id, Caller caller, Consumer<OperationRow> update) {
    OperationRow existing = bulkOperationScheduler.getOperation(id, caller);
    existing.requireOperator(caller);
    String detail =
        "%s of %d jobs in %s"
            .formatted(existing.kind, existing.total, String.join(", ", existing.getQueueNames()));
    return auditLogger
        .callAudited(
            caller,
            action,
            id.toString(),
            detail,
            () -> bulkOperationScheduler.updateOperation(id, update))
        .toRecord(caller);
  }

  private static void checkNotNegative(String field, int number) {
    if (number < 0) {
      throw WaybillException.invalid("%d is less than 0", number).inField(field);
    }
  }
}
