package io.waybill.wire.realm;

import io.waybill.security.account.AccountNames;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.User;
import io.waybill.security.authentication.Authentication;
import io.waybill.security.authentication.Authenticator;
import io.waybill.security.authentication.LoginSource;
import io.waybill.security.authentication.LoginThrottledException;
import java.security.Principal;
import java.security.spec.AlgorithmParameterSpec;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.SupportLevel;
import org.wildfly.security.auth.server.RealmIdentity;
import org.wildfly.security.auth.server.SecurityIdentity;
import org.wildfly.security.auth.server.SecurityRealm;
import org.wildfly.security.authz.AuthorizationIdentity;
import org.wildfly.security.authz.MapAttributes;
import org.wildfly.security.authz.RoleDecoder;
import org.wildfly.security.credential.Credential;
import org.wildfly.security.evidence.Evidence;
import org.wildfly.security.evidence.PasswordGuessEvidence;

/** Checks passwords and tokens for Elytron. A user's groups are its roles. */
public final class WaybillRealm implements SecurityRealm {
  private static final String CREDENTIAL_ID_ATTRIBUTE = "waybill-proof";
  private static final String EPOCH = "waybill-login-epoch";

  // Elytron does not give a realm the client's address.
  private static final LoginSource UNKNOWN_SOURCE =
      new LoginSource("remote EJB or an application's own login", true);

  /**
   * Evidence of an authentication that was already verified by a caller that knew the client's
   * address.
   */
  public record PreAuthenticated(Authentication authentication) implements Evidence {}

  /** Returns the authentication of an identity of this realm. */
  public static Authentication getAuthentication(SecurityIdentity identity) {
    var attributes = identity.getAttributes();
    String name = AccountNames.normalizeName(identity.getPrincipal().getName());
    return attributes.containsKey(CREDENTIAL_ID_ATTRIBUTE)
        ? new Authentication(
            name,
            attributes.getFirst(CREDENTIAL_ID_ATTRIBUTE),
            Long.parseLong(attributes.getFirst(EPOCH)))
        : Authentication.createPreAuthenticated(name);
  }

  @Override
  public RealmIdentity getRealmIdentity(Principal principal) {
    return new AccountIdentity(principal);
  }

  @Override
  public SupportLevel getCredentialAcquireSupport(
      Class<? extends Credential> type, String algorithm, AlgorithmParameterSpec parameters) {
    return SupportLevel.UNSUPPORTED;
  }

  @Override
  public SupportLevel getEvidenceVerifySupport(Class<? extends Evidence> type, String algorithm) {
    return getSupportLevel(type);
  }

  private static SupportLevel getSupportLevel(Class<? extends Evidence> type) {
    return type == PasswordGuessEvidence.class || type == PreAuthenticated.class
        ? SupportLevel.SUPPORTED
        : SupportLevel.UNSUPPORTED;
  }

  private static final class AccountIdentity implements RealmIdentity {
    private final Principal principal;
    private @Nullable Authentication authentication;

    AccountIdentity(Principal principal) {
      this.principal = principal;
    }

    @Override
    public Principal getRealmIdentityPrincipal() {
      return principal;
    }

    @Override
    public boolean verifyEvidence(Evidence evidence) {
      if (evidence instanceof PreAuthenticated preAuthenticated) {
        authentication = preAuthenticated.authentication();
      } else if (evidence instanceof PasswordGuessEvidence passwordEvidence) {
        try {
          authentication =
              Authenticator.authenticatePassword(
                  principal.getName(), new String(passwordEvidence.getGuess()), UNKNOWN_SOURCE);
        } catch (LoginThrottledException e) {
          return false;
        }
      }
      return authentication != null
          && authentication.user().equals(AccountNames.normalizeName(principal.getName()));
    }

    @Override
    public boolean exists() {
      User user = AccountSnapshot.getCurrent().findUser(principal.getName());
      return user != null && !user.disabled();
    }

    @Override
    public AuthorizationIdentity getAuthorizationIdentity() {
      var attributes = new MapAttributes();
      User user = AccountSnapshot.getCurrent().findUser(principal.getName());
      if (user != null) {
        attributes.addAll(RoleDecoder.KEY_ROLES, user.groups());
      }
      if (authentication != null) {
        attributes.addFirst(CREDENTIAL_ID_ATTRIBUTE, authentication.credentialId());
        attributes.addFirst(EPOCH, Long.toString(authentication.epoch()));
      }
      return AuthorizationIdentity.basicIdentity(attributes);
    }

    @Override
    public SupportLevel getCredentialAcquireSupport(
        Class<? extends Credential> type, String algorithm, AlgorithmParameterSpec parameters) {
      return SupportLevel.UNSUPPORTED;
    }

    @Override
    public <C extends Credential> @Nullable C getCredential(Class<C> type) {
      return null;
    }

    @Override
    public SupportLevel getEvidenceVerifySupport(Class<? extends Evidence> type, String algorithm) {
      return getSupportLevel(type);
    }
  }
}
