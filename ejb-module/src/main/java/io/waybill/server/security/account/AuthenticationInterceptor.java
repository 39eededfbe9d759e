package io.waybill.server.security.account;

import io.waybill.security.authentication.Authentication;
import io.waybill.wire.realm.WaybillRealm;
import jakarta.ejb.EJBAccessException;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.InvocationContext;
import org.wildfly.security.auth.server.SecurityIdentity;

/**
 * Rejects calls whose authentication is no longer valid. A remote client authenticates only once,
 * when it connects.
 */
public class AuthenticationInterceptor {
  @AroundInvoke
  Object checkAuthentication(InvocationContext invocation) throws Exception {
    SecurityIdentity caller = SecurityDomains.WAYBILL_DOMAIN.getCurrentSecurityIdentity();
    if (caller.isAnonymous()) {
      return invocation.proceed();
    }
    Authentication authentication = WaybillRealm.getAuthentication(caller);
    if (!authentication.isValid()) {
      throw new EJBAccessException(
          "The authentication of user " + authentication.user() + " is no longer valid");
    }
    try (var _ = new RevokedCallInterrupter.ActiveCall(authentication)) {
      return invocation.proceed();
    }
  }
}
