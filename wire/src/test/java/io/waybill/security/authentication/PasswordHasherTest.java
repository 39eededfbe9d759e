package io.waybill.security.authentication;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PasswordHasherTest {
  @Test
  void longPasswordIsNotTruncated() {
    String prefix = "x".repeat(100);
    String hash = PasswordHasher.hashPassword(prefix + "a");

    assertThat(PasswordHasher.verifyPassword("ann", prefix + "a", hash)).isTrue();
    assertThat(PasswordHasher.verifyPassword("ann", prefix + "b", hash)).isFalse();
  }

  @Test
  void composedAndDecomposedAccentsMatch() {
    assertThat(
            PasswordHasher.verifyPassword("ann", "cafe\u0301", PasswordHasher.hashPassword("café")))
        .isTrue();
  }

  @Test
  void storedHashOfDigestMatchesThePasswordAndNotTheDigest() {
    String digest = CryptoFunctions.computeDigest("MD5", "admin:ApplicationRealm:secret");
    String hash = "md5:" + PasswordHasher.hashPassword(digest);

    assertThat(PasswordHasher.verifyPassword("admin", "secret", hash)).isTrue();
    assertThat(PasswordHasher.verifyPassword("admin", digest, hash)).isFalse();
  }
}
