package io.waybill.web.security;

import io.waybill.server.security.account.HttpAuthentication;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;

/** A request with an authenticated caller. */
final class AuthenticatedRequest extends HttpServletRequestWrapper {
  private final HttpAuthentication authentication;

  AuthenticatedRequest(HttpServletRequest request, HttpAuthentication authentication) {
    super(request);
    this.authentication = authentication;
  }

  /** Runs the filter chain as the caller's Elytron identity, which propagates to the beans. */
  void runFilterChain(HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    try {
      authentication.runAs(() -> {
        chain.doFilter(this, response);
        return this;
      });
    } catch (IOException | ServletException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new ServletException(e);
    }
  }

  @Override
  public Principal getUserPrincipal() {
    return authentication::user;
  }

  @Override
  public String getRemoteUser() {
    return authentication.user();
  }
}
