package io.waybill.server.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.security.authentication.CryptoFunctions;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts a target's settings, so that a copy of the database discloses no secret.
 *
 * @param keys the first key encrypts; all are tried for decryption
 */
record SecretCipher(List<String> keys) {
  private static final String ENCRYPTED_PREFIX = "aes-gcm:";
  private static final int NONCE_BYTES = 12;
  private static final HexFormat HEX = HexFormat.of();

  String encrypt(String name, String plaintext) {
    String nonce = CryptoFunctions.generateRandomHex(NONCE_BYTES);
    try {
      return ENCRYPTED_PREFIX
          + nonce
          + HEX.formatHex(
              createCipher(Cipher.ENCRYPT_MODE, keys.getFirst(), nonce, name)
                  .doFinal(plaintext.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Returns the plaintext, or empty if no key matches. An unencrypted value is returned unchanged.
   */
  Optional<String> decrypt(String name, String stored) {
    return stored.startsWith(ENCRYPTED_PREFIX)
        ? keys.stream().flatMap(key -> decrypt(key, name, stored).stream()).findFirst()
        : Optional.of(stored);
  }

  boolean needsKeyRotation(String name, String stored) {
    return stored.startsWith(ENCRYPTED_PREFIX) && decrypt(keys.getFirst(), name, stored).isEmpty();
  }

  private static Optional<String> decrypt(String key, String name, String stored) {
    int start = ENCRYPTED_PREFIX.length() + 2 * NONCE_BYTES;
    try {
      Cipher cipher =
          createCipher(
              Cipher.DECRYPT_MODE, key, stored.substring(ENCRYPTED_PREFIX.length(), start), name);
      return Optional.of(new String(cipher.doFinal(HEX.parseHex(stored.substring(start))), UTF_8));
    } catch (AEADBadTagException wrongKey) {
      return Optional.empty();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Cipher createCipher(int mode, String key, String nonce, String name)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(HEX.parseHex(CryptoFunctions.sha256(key)), "AES"),
        new GCMParameterSpec(128, HEX.parseHex(nonce)));
    cipher.updateAAD(name.getBytes(UTF_8));
    return cipher;
  }

  @Override
  public String toString() {
    return "SecretCipher";
  }
}
