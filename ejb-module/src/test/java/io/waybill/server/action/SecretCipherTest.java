package io.waybill.server.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SecretCipherTest {
  private final String ciphertext = new SecretCipher(List.of("old")).encrypt("shop", "sécret");

  @Test
  void secretIsDecryptedWithAnyConfiguredKey() {
    var cipher = new SecretCipher(List.of("new", "old"));

    assertThat(cipher.decrypt("shop", ciphertext)).contains("sécret");
    assertThat(cipher.needsKeyRotation("shop", ciphertext)).isTrue();
    assertThat(cipher.needsKeyRotation("shop", cipher.encrypt("shop", "sécret"))).isFalse();
  }

  @Test
  void decryptionFailsWithAnotherKeyOrTarget() {
    assertThat(new SecretCipher(List.of("new")).decrypt("shop", ciphertext)).isEmpty();
    assertThat(new SecretCipher(List.of("old")).decrypt("bank", ciphertext)).isEmpty();
  }
}
