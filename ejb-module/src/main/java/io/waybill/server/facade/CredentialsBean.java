package io.waybill.server.facade;

import io.waybill.server.security.account.CredentialController;
import io.waybill.server.security.account.HttpAuthentication;
import io.waybill.server.security.account.NewToken;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Manages tokens, for their owners and for administrators, and changes the caller's own password.
 */
@ApplicationScoped
public class CredentialsBean {
  @Inject CredentialController credentialController;

  /**
   * Creates a token with its user's rights. If {@code lifetime} is null, it is valid until revoked.
   */
  public NewToken createToken(String user, String label, @Nullable Duration lifetime) {
    return credentialController.createToken(user, label, lifetime);
  }

  public void revokeToken(String user, String idOrToken) {
    credentialController.revokeToken(user, idOrToken);
  }

  /**
   * Changes the caller's password, which invalidates every login that used the old one.
   *
   * @return an authentication for the new password
   */
  public HttpAuthentication changePassword(
      String currentPassword, String password, String address) {
    return credentialController.changePassword(currentPassword, password, address);
  }
}
