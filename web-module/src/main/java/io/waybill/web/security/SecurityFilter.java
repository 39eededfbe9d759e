package io.waybill.web.security;

import io.waybill.server.security.account.HttpAuthentication;
import io.waybill.web.http.Problem;
import io.waybill.web.http.UploadScope;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Filters every request: sets the security headers, and rejects cross-site and unauthenticated
 * requests.
 */
@WebFilter(urlPatterns = "/*", asyncSupported = true)
public class SecurityFilter extends HttpFilter {
  private static final long serialVersionUID = 1L;
  private static final Set<String> API_PATHS = Set.of("/api", "/openapi");
  private static final Pattern STATIC_PATHS = Pattern.compile("/(assets|webjars)/.*");
  private static final Pattern PUBLIC_PATHS =
      Pattern.compile("/login|/health(/ready)?|" + STATIC_PATHS.pattern());
  private static final String PAGE_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
  private static final String API_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox";

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    boolean isApi = API_PATHS.contains(request.getServletPath());
    setSecurityHeaders(response, isApi);
    if (STATIC_PATHS.matcher(request.getServletPath()).matches()) {
      response.setHeader("Cache-Control", "private, no-cache");
    }
    if (CsrfCheck.isSuspectedForgery(request::getHeader, request.getMethod())) {
      new Problem(403, "A browser may change things only from Waybill's own pages", null)
          .writeTo(response);
      return;
    }
    Optional<HttpAuthentication> authentication;
    try {
      authentication = RequestAuthenticator.authenticate(request);
    } catch (HttpAuthentication.ThrottledException e) {
      response.setIntHeader("Retry-After", 1);
      new Problem(429, String.valueOf(e.getMessage()), null).writeTo(response);
      return;
    }
    FilterChain withUploadScope =
        (authenticated, _) ->
            UploadScope.runChain((HttpServletRequest) authenticated, response, chain);
    if (authentication.isPresent()) {
      new AuthenticatedRequest(request, authentication.get())
          .runFilterChain(response, withUploadScope);
    } else if (PUBLIC_PATHS.matcher(request.getServletPath()).matches()) {
      withUploadScope.doFilter(request, response);
    } else if (request.getHeader("Authorization") != null
        || (isApi && request.getHeader("HX-Request") == null)) {
      response.setHeader("WWW-Authenticate", "Basic realm=\"Waybill\", charset=\"UTF-8\"");
      response.addHeader("WWW-Authenticate", "Bearer realm=\"Waybill\"");
      Problem.of(401).writeTo(response);
    } else {
      redirectToLogin(request, response);
    }
  }

  static void setSecurityHeaders(HttpServletResponse response, boolean isApi) {
    response.setHeader("Content-Security-Policy", isApi ? API_POLICY : PAGE_POLICY);
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    // With no-cache alone, a browser's Back button shows a stored page after the logout.
    response.setHeader("Cache-Control", "no-store");
  }

  private static void redirectToLogin(HttpServletRequest request, HttpServletResponse response) {
    if (request.getHeader("HX-Request") != null) {
      // An htmx request whose session has ended: a full reload redirects to the login page, and
      // back afterwards.
      response.setHeader("HX-Refresh", "true");
      response.setStatus(HttpServletResponse.SC_NO_CONTENT);
      return;
    }
    String query = request.getQueryString();
    String requestedUri = request.getRequestURI() + (query == null ? "" : "?" + query);
    response.setStatus(HttpServletResponse.SC_SEE_OTHER);
    response.setHeader(
        "Location",
        request.getContextPath()
            + "/login?next="
            + URLEncoder.encode(requestedUri, StandardCharsets.UTF_8));
  }
}
