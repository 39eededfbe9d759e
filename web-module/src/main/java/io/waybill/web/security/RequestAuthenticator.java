package io.waybill.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.server.security.account.HttpAuthentication;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Authenticates a request by its Authorization header, else its session, else its client
 * certificate.
 */
public final class RequestAuthenticator {
  /** Whether a reverse proxy terminates TLS and reports the client's address. */
  static final boolean BEHIND_PROXY = Boolean.getBoolean("waybill.proxied");

  private static final String SESSION_ATTRIBUTE = HttpAuthentication.class.getName();

  private RequestAuthenticator() {}

  static Optional<HttpAuthentication> authenticate(HttpServletRequest request)
      throws HttpAuthentication.ThrottledException {
    String header = request.getHeader("Authorization");
    if (header != null) {
      return authenticateHeader(header.strip(), getClientAddress(request));
    }
    HttpSession session = request.getSession(false);
    if (session != null
        && session.getAttribute(SESSION_ATTRIBUTE) instanceof HttpAuthentication authentication) {
      if (authentication.isValid()) {
        return Optional.of(authentication);
      }
      session.invalidate();
    }
    return request.getAttribute("jakarta.servlet.request.X509Certificate")
                instanceof X509Certificate[] chain
            && chain.length > 0
        ? HttpAuthentication.authenticateCertificate(chain[0])
        : Optional.empty();
  }

  private static Optional<HttpAuthentication> authenticateHeader(String header, String address)
      throws HttpAuthentication.ThrottledException {
    int spaceIndex = header.indexOf(' ');
    String scheme = header.substring(0, Math.max(0, spaceIndex));
    String value = header.substring(spaceIndex + 1).strip();
    if (scheme.equalsIgnoreCase("Bearer")) {
      return HttpAuthentication.authenticateToken(value);
    }
    String credentials = scheme.equalsIgnoreCase("Basic") ? decodeBase64(value) : "";
    int colonIndex = credentials.indexOf(':');
    return colonIndex < 0
        ? Optional.empty()
        : HttpAuthentication.authenticatePassword(
            credentials.substring(0, colonIndex), credentials.substring(colonIndex + 1), address);
  }

  private static String decodeBase64(String base64) {
    try {
      return new String(Base64.getDecoder().decode(base64), UTF_8);
    } catch (IllegalArgumentException malformed) {
      return "";
    }
  }

  /** Stores the authentication in a new session, to prevent session fixation. */
  public static void startSession(HttpServletRequest request, HttpAuthentication authentication) {
    invalidateSession(request);
    request.getSession().setAttribute(SESSION_ATTRIBUTE, authentication);
  }

  static void invalidateSession(HttpServletRequest request) {
    HttpSession session = request.getSession(false);
    if (session != null) {
      session.invalidate();
    }
  }

  /**
   * Returns the client's address. In X-Forwarded-For, only the last entry is set by the proxy and
   * can be trusted.
   */
  public static String getClientAddress(HttpServletRequest request) {
    List<String> headerValues =
        BEHIND_PROXY ? Collections.list(request.getHeaders("X-Forwarded-For")) : List.of();
    if (headerValues.isEmpty()) {
      return request.getRemoteAddr();
    }
    String lastValue = headerValues.getLast();
    return lastValue.substring(lastValue.lastIndexOf(',') + 1).strip();
  }
}
