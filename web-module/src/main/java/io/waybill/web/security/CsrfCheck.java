package io.waybill.web.security;

import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Detects cross-site request forgery from headers that a browser sets and a page cannot. Unlike a
 * CSRF token, this also covers the login form and cached Basic credentials.
 */
final class CsrfCheck {
  private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");

  private CsrfCheck() {}

  static boolean isSuspectedForgery(Function<String, @Nullable String> headers, String method) {
    if (SAFE_METHODS.contains(method)) {
      return false;
    }
    String site = headers.apply("Sec-Fetch-Site");
    if (site != null) {
      return !site.equals("same-origin") && !site.equals("none");
    }
    String origin = headers.apply("Origin");
    if (origin != null) {
      return !origin.replaceFirst("^https?://", "").equalsIgnoreCase(headers.apply("Host"));
    }
    // With neither header, reject a request that has a cookie but no explicit credentials.
    return headers.apply("Cookie") != null && headers.apply("Authorization") == null;
  }
}
