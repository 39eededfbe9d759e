package io.waybill.server.facade;

import io.waybill.BulkOperation;
import io.waybill.BulkOperations;
import io.waybill.BulkRequest;
import io.waybill.Cause;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.FailureCauseRepository;
import io.waybill.server.job.bulk.BulkOperationController;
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
import java.util.UUID;

/** The facade for causes and bulk operations. */
@Stateless
@LocalBean
@Remote(BulkOperations.class)
@Typed(BulkOperationsBean.class)
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class BulkOperationsBean implements BulkOperations {
  @Inject FailureCauseRepository failureCauseRepository;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject BulkOperationController bulkOperationController;
  @Resource SessionContext context;

  @Override
  public List<Cause> causes() {
    ledgerBarrier.flushBestEffort();
    return failureCauseRepository.listCauses(Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public BulkOperation preview(BulkRequest request) {
    return bulkOperationController.createPreview(request, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public BulkOperation confirm(UUID id, int tryFirst, int perSecond) {
    return bulkOperationController.confirmOperation(id, tryFirst, perSecond, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public BulkOperation release(UUID id, int perSecond) {
    return bulkOperationController.releaseOperation(id, perSecond, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public BulkOperation stop(UUID id) {
    return bulkOperationController.stopOperation(id, Caller.of(context));
  }

  @Override
  public BulkOperation get(UUID id) {
    return bulkOperationController.getOperation(id, Caller.of(context));
  }

  @Override
  public List<BulkOperation> list() {
    return bulkOperationController.listOperations(Caller.of(context));
  }
}
