package io.waybill.security.authentication;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Token;
import io.waybill.security.account.User;

/**
 * The result of a login. A session or connection retains it, and polls {@link #isValid}.
 *
 * @param credentialId identifies the password, token or certificate that was used; not a secret
 * @param epoch the user's {@link User#loginEpoch} at the time of the login
 */
public record Authentication(String user, String credentialId, long epoch) {
  private static final String PRE_AUTHENTICATED = "vouched";
  private static final String TOKEN_PREFIX = "token:";
  private static final String PASSWORD_PREFIX = "password:";
  private static final String EXTERNAL_CREDENTIAL_ID = "outside";

  /** Creates an authentication for the user's current password. */
  public static Authentication ofPassword(User user) {
    return new Authentication(
        user.name(),
        user.outside()
            ? EXTERNAL_CREDENTIAL_ID
            : PASSWORD_PREFIX + CryptoFunctions.sha256(user.passwordHash()),
        user.loginEpoch());
  }

  /** Creates an authentication without a password or token, as for a client certificate. */
  public static Authentication createPreAuthenticated(String name) {
    User user = AccountSnapshot.getCurrent().findUser(name);
    return new Authentication(name, PRE_AUTHENTICATED, user == null ? 0 : user.loginEpoch());
  }

  static Authentication ofToken(User user, Token token) {
    return new Authentication(user.name(), TOKEN_PREFIX + token.id(), user.loginEpoch());
  }

  public boolean isTokenBased() {
    return credentialId.startsWith(TOKEN_PREFIX);
  }

  /**
   * False once the user is deleted or disabled, or the credential is changed, revoked or expired.
   */
  public boolean isValid() {
    User currentUser = AccountSnapshot.getCurrent().findUser(user);
    if (currentUser == null || currentUser.disabled() || currentUser.loginEpoch() != epoch) {
      return false;
    }
    if (currentUser.outside()) {
      ExternalIdentityProvider.getCurrent().markActive(user);
    }
    if (!isTokenBased()) {
      return credentialId.equals(PRE_AUTHENTICATED) || equals(ofPassword(currentUser));
    }
    for (Token token : currentUser.tokens()) {
      if (credentialId.endsWith(token.id())) {
        return !token.hasExpired(System.currentTimeMillis());
      }
    }
    return false;
  }
}
