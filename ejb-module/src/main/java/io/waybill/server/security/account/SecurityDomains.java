package io.waybill.server.security.account;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jboss.as.server.CurrentServiceContainer;
import org.jboss.msc.service.ServiceController;
import org.jboss.msc.service.ServiceName;
import org.wildfly.security.auth.server.SecurityDomain;

/** The server's Elytron domains. */
final class SecurityDomains {
  /** Waybill's own security domain. */
  static final SecurityDomain WAYBILL_DOMAIN = getDomain("WaybillDomain");

  private SecurityDomains() {}

  @SuppressWarnings("deprecation") // No other API returns a domain outside the deployment.
  static SecurityDomain getDomain(String name) {
    ServiceController<?> service =
        CurrentServiceContainer.getServiceContainer()
            .getService(ServiceName.parse("org.wildfly.security.security-domain").append(name));
    if (service == null) {
      throw new IllegalStateException("This server has no Elytron security domain named " + name);
    }
    // A domain with no dependent service has not been started.
    service.setMode(ServiceController.Mode.ACTIVE);
    try {
      return (SecurityDomain) service.awaitValue(1, TimeUnit.MINUTES);
    } catch (TimeoutException e) {
      throw new IllegalStateException(
          "The Elytron security domain " + name + " did not start within 1 minute", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
