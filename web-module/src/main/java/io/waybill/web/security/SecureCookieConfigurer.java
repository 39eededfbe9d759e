package io.waybill.web.security;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/**
 * Marks the session cookie Secure behind a proxy, even if the proxy does not report that it
 * terminates TLS.
 */
@WebListener
public class SecureCookieConfigurer implements ServletContextListener {
  @Override
  public void contextInitialized(ServletContextEvent event) {
    event.getServletContext().getSessionCookieConfig().setSecure(RequestAuthenticator.BEHIND_PROXY);
  }
}
