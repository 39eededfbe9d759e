package io.waybill.security.authentication;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Generates, hashes and compares secrets. */
public final class CryptoFunctions {
  private static final SecureRandom RANDOM = new SecureRandom();

  private CryptoFunctions() {}

  /** Returns {@code byteCount} random bytes, in hexadecimal. */
  public static String generateRandomHex(int byteCount) {
    var bytes = new byte[byteCount];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  public static String sha256(String text) {
    return computeDigest("SHA-256", text);
  }

  static String computeDigest(String algorithm, String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Compares in constant time. */
  public static boolean equalsConstantTime(String first, String second) {
    return MessageDigest.isEqual(first.getBytes(UTF_8), second.getBytes(UTF_8));
  }
}
