package io.waybill.server.security.account;

import io.waybill.Right;
import io.waybill.security.account.Grant;
import io.waybill.security.account.Group;
import io.waybill.security.account.User;
import io.waybill.security.authentication.CryptoFunctions;
import io.waybill.security.authentication.PasswordHasher;
import io.waybill.security.authentication.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Creates the user {@code admin} at the first start, and restores it whenever {@code
 * WAYBILL_ADMIN_PASSWORD} is set.
 */
final class AdminBootstrap {
  private static final String ADMIN_NAME = "admin";

  private final String password =
      Objects.requireNonNullElse(System.getenv("WAYBILL_ADMIN_PASSWORD"), "");
  private final Path baseDirectory = Path.of(System.getProperty("jboss.server.base.dir"));

  void applyTo(AccountSnapshotBuilder snapshotBuilder) {
    User existing = snapshotBuilder.findUser(ADMIN_NAME);
    String hash;
    if (!password.isEmpty()) {
      // Rehashing an unchanged password would invalidate admin's sessions on the other nodes.
      boolean passwordUnchanged =
          existing != null
              && PasswordHasher.verifyPassword(ADMIN_NAME, password, existing.passwordHash());
      hash =
          existing != null && passwordUnchanged
              ? existing.passwordHash()
              : PasswordHasher.hashPassword(password);
    } else if (snapshotBuilder.hasNoUsers()) {
      hash = generatePassword();
    } else {
      return;
    }
    if (snapshotBuilder.hasNoUsers()) {
      // Applications in the same security domain see this group as the role admin.
      snapshotBuilder.put(new Group(ADMIN_NAME, List.of()));
      existing = User.ofName(ADMIN_NAME).withGroups(List.of(ADMIN_NAME));
    }
    User user = existing == null ? User.ofName(ADMIN_NAME) : existing;
    snapshotBuilder.put(
        user.withPasswordHash(hash)
            .withDisabled(false)
            .withExternal(false)
            .withGrants(
                AccountValidator.replaceGrant(
                    user.grants(), Grant.MATCH_ALL, Set.of(Right.ADMINISTER))));
  }

  // Write the file before storing the hash, so that a failed start cannot leave an unknown
  // password.
  private String generatePassword() {
    String generatedPassword = CryptoFunctions.generateRandomHex(12);
    Path file = baseDirectory.resolve("first-password");
    try {
      PrivateFiles.writeAtomically(
          file, (generatedPassword + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    System.getLogger(AdminBootstrap.class.getName())
        .log(Level.INFO, "The first password of admin is in " + file);
    return PasswordHasher.hashPassword(generatedPassword);
  }
}
