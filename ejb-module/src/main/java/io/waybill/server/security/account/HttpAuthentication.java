package io.waybill.server.security.account;

import io.waybill.security.authentication.Authentication;
import io.waybill.security.authentication.Authenticator;
import io.waybill.security.authentication.LoginSource;
import io.waybill.security.authentication.LoginThrottledException;
import io.waybill.wire.realm.WaybillRealm;
import java.io.Serializable;
import java.security.cert.X509Certificate;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.server.SecurityIdentity;

/** An HTTP caller's authentication, in a form that can be stored in a session. */
public record HttpAuthentication(String user, String proof, long epoch) implements Serializable {
  /** The password was not checked because of login rate limiting; the message has the details. */
  public static final class ThrottledException extends Exception {
    private static final long serialVersionUID = 1L;

    ThrottledException(LoginThrottledException cause) {
      super(cause.getMessage(), cause);
    }
  }

  public static Optional<HttpAuthentication> authenticatePassword(
      String user, String password, String address) throws ThrottledException {
    try {
      return of(Authenticator.authenticatePassword(user, password, new LoginSource(address, true)));
    } catch (LoginThrottledException e) {
      throw new ThrottledException(e);
    }
  }

  public static Optional<HttpAuthentication> authenticateToken(String token) {
    return of(Authenticator.authenticateToken(token));
  }

  public static Optional<HttpAuthentication> authenticateCertificate(X509Certificate certificate) {
    return of(Authenticator.authenticateCertificate(certificate));
  }

  /** Returns the authentication of the current thread's caller. */
  public static HttpAuthentication getCurrent() {
    SecurityIdentity identity = SecurityDomains.WAYBILL_DOMAIN.getCurrentSecurityIdentity();
    return of(WaybillRealm.getAuthentication(identity)).orElseThrow();
  }

  public static Optional<HttpAuthentication> of(@Nullable Authentication authentication) {
    return Optional.ofNullable(authentication)
        .map(it -> new HttpAuthentication(it.user(), it.credentialId(), it.epoch()));
  }

  /** Returns false once the user, password or token is no longer valid. */
  public boolean isValid() {
    return toAuthentication().isValid();
  }

  /** Runs {@code operation} with this user as the Elytron identity. */
  public void runAs(Callable<?> operation) throws Exception {
    SecurityIdentity identity =
        SecurityDomains.WAYBILL_DOMAIN.authenticate(
            user, new WaybillRealm.PreAuthenticated(toAuthentication()));
    identity.runAs(operation);
  }

  /**
   * Interrupts the current thread if this authentication becomes invalid before the result is
   * closed.
   */
  public RevokedCallInterrupter.ActiveCall interruptOnRevocation() {
    return new RevokedCallInterrupter.ActiveCall(toAuthentication());
  }

  public Authentication toAuthentication() {
    return new Authentication(user, proof, epoch);
  }
}
