package io.waybill.server.action;

import io.waybill.WaybillException;
import java.net.IDN;
import java.net.InetAddress;
import java.util.regex.Pattern;

/** Converts and classifies host names without a DNS lookup. */
final class HostNames {
  // IDNA2003, which the JDK implements, maps these to another domain than IDNA2008 does.
  private static final Pattern DEVIATION = Pattern.compile("[ßς\\x{200C}\\x{200D}]");

  private HostNames() {}

  static boolean isAscii(String text) {
    return text.chars().allMatch(character -> character < 0x80);
  }

  /** Returns the Punycode form of an internationalized name, and any other name unchanged. */
  static String toAscii(String host) {
    if (DEVIATION.matcher(host).find()) {
      throw WaybillException.invalid(
          "the domain \"%s\" has two possible ASCII forms; write its xn-- form", host);
    }
    try {
      return isAscii(host) ? host : IDN.toASCII(host);
    } catch (IllegalArgumentException e) {
      throw WaybillException.invalid("\"%s\" is not a valid domain: %s", host, e.getMessage());
    }
  }

  /** Whether {@code host} is {@code localhost} or a loopback address literal. */
  static boolean isLoopback(String host) {
    try {
      return host.equalsIgnoreCase("localhost") || InetAddress.ofLiteral(host).isLoopbackAddress();
    } catch (IllegalArgumentException notALiteral) {
      return false;
    }
  }
}
