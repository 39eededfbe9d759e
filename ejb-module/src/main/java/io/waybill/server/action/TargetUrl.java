package io.waybill.server.action;

import io.waybill.WaybillException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.net.URIAuthority;

/**
 * The URL of an HTTP target.
 *
 * @param pathAndQuery percent-encoded; a secret, because a webhook's token is often part of it
 */
record TargetUrl(HttpHost origin, String pathAndQuery) {
  static final String MASK = "***";

  /** No error message quotes {@code text}. */
  static TargetUrl parse(String text) {
    try {
      var uri = new URI(text);
      // URI.getHost() is null for a name with an underscore or a non-ASCII letter.
      URIAuthority authority = URIAuthority.create(uri.getRawAuthority());
      if (authority == null
          || authority.getHostName().isEmpty()
          || !String.valueOf(uri.getScheme()).matches("(?i)https?")) {
        throw createSyntaxError();
      } else if (authority.getUserInfo() != null) {
        throw WaybillException.invalid("put the login in user and password, where it stays secret");
      } else if (uri.getRawPath().equals("/" + MASK)) {
        throw WaybillException.invalid("this is the masked URL; give the full path and query");
      }
      String host = HostNames.toAscii(authority.getHostName());
      var encoded = new URI(uri.toASCIIString());
      String path = encoded.getRawPath().isEmpty() ? "/" : encoded.getRawPath();
      return new TargetUrl(
          new HttpHost(uri.getScheme(), host, authority.getPort()),
          path + (uri.getRawQuery() == null ? "" : "?" + encoded.getRawQuery()));
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw createSyntaxError();
    }
  }

  private static WaybillException createSyntaxError() {
    return WaybillException.invalid(
        "write an absolute URL that starts with http:// or https://, with a port up to 65535"
            + " and with spaces percent-encoded");
  }

  /** Returns a valid URL with everything after its host and port masked. */
  static String maskPath(String url) {
    return url.strip().replaceFirst("^([^/]*//[^/?#]*+)(?!/?$).*", "$1/" + MASK);
  }

  @Override
  public String toString() {
    return origin.toURI();
  }
}
