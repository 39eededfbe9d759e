package io.waybill.security.authentication;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategy;
import java.text.Normalizer;

/** Hashes passwords with bcrypt. */
public final class PasswordHasher {
  /** Takes as long to verify as a real hash, and matches no password. */
  static final String DUMMY_HASH = "$2a$10$" + ".".repeat(53);

  private static final int BCRYPT_COST = 10;

  // Format version 1 can hold a bcrypt hash of an MD5 digest. Nothing writes one, and it cannot be
  // converted without the password, so it stays valid until the password is changed.
  private static final String MD5_PREFIX = "md5:";

  // bcrypt alone would ignore all but the first 72 bytes.
  private static final LongPasswordStrategy LONG_PASSWORD_STRATEGY =
      LongPasswordStrategies.hashSha512(BCrypt.Version.VERSION_2A);

  private PasswordHasher() {}

  public static String hashPassword(String password) {
    return new String(
        BCrypt.with(LONG_PASSWORD_STRATEGY).hash(BCRYPT_COST, toNormalizedBytes(password)), UTF_8);
  }

  public static boolean verifyPassword(String user, String password, String hash) {
    if (hash.startsWith(MD5_PREFIX)) {
      String digest = CryptoFunctions.computeDigest("MD5", user + ":ApplicationRealm:" + password);
      return verifyPassword(user, digest, hash.substring(MD5_PREFIX.length()));
    }
    return !hash.isEmpty()
        && BCrypt.verifyer(BCrypt.Version.VERSION_2A, LONG_PASSWORD_STRATEGY)
            .verify(toNormalizedBytes(password), hash.getBytes(UTF_8))
            .verified;
  }

  // Normalize, since keyboards may send an accented letter as one code point or two.
  private static byte[] toNormalizedBytes(String password) {
    return Normalizer.normalize(password, Normalizer.Form.NFC).getBytes(UTF_8);
  }
}
