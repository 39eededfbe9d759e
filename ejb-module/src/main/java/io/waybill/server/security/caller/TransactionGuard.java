package io.waybill.server.security.caller;

import io.waybill.WaybillException;
import jakarta.annotation.Resource;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;

/**
 * Rejects a call inside a transaction, for a change that a rollback could not undo. The method must
 * be {@code SUPPORTS}, so that the caller's transaction is visible here. {@code NEVER} would throw
 * an {@code EJBException} that does not tell the caller what to do.
 */
public class TransactionGuard {
  @Resource TransactionSynchronizationRegistry registry;

  @AroundInvoke
  Object rejectInTransaction(InvocationContext call) throws Exception {
    if (registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION) {
      throw WaybillException.conflict(
          "%s.%s cannot run inside a transaction, because a rollback could not undo it. Call it after the commit, or from a method with @TransactionAttribute(NOT_SUPPORTED)",
          call.getMethod().getDeclaringClass().getSimpleName().replaceFirst("Bean$", ""),
          call.getMethod().getName());
    }
    return call.proceed();
  }
}
