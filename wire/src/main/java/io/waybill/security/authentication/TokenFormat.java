package io.waybill.security.authentication;

import org.jspecify.annotations.Nullable;

/**
 * The text of an API token: a prefix that secret scanners can find, its id, and 256 random bits.
 */
public final class TokenFormat {
  private static final String PREFIX = "wb_";
  private static final int ID_LENGTH = 16;
  private static final int SECRET_LENGTH = 64;

  private TokenFormat() {}

  public static String generateId() {
    return CryptoFunctions.generateRandomHex(ID_LENGTH / 2);
  }

  public static String generateToken(String id) {
    return PREFIX + id + "_" + CryptoFunctions.generateRandomHex(SECRET_LENGTH / 2);
  }

  /** Returns the token's id, or null if {@code text} is not in the token format. */
  public static @Nullable String parseId(String text) {
    int end = PREFIX.length() + ID_LENGTH;
    return text.length() == end + 1 + SECRET_LENGTH
            && text.startsWith(PREFIX)
            && text.charAt(end) == '_'
        ? text.substring(PREFIX.length(), end)
        : null;
  }
}
