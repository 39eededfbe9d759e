package io.waybill.server.facade;

import io.waybill.Job;
import io.waybill.OptionalInTransit;
import io.waybill.Outcome;
import io.waybill.Waybill;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.Remote;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Typed;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.InvocationContext;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;

/** The facade for remote callers. Only the container can return a future to them. */
@Stateless
@Remote(Waybill.class)
@Typed({})
@PermitAll
public class RemoteWaybillBean extends WaybillBean {
  /**
   * The EJB client sends no transaction with a method that returns a future, so this cannot be
   * refused inside one. Overriding that takes {@code @ClientTransaction} on {@link Waybill}, which
   * causes a compiler warning in every application that lacks the JBoss EJB client.
   */
  @Override
  @Asynchronous
  @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
  public Future<Outcome> requestAsync(Job job, Duration timeout) {
    return super.requestAsync(job, timeout);
  }

  @AroundInvoke
  Object wrapOptionalResult(InvocationContext invocation) throws Exception {
    Object result = invocation.proceed();
    return result instanceof Optional<?> optional ? new OptionalInTransit(optional) : result;
  }
}
