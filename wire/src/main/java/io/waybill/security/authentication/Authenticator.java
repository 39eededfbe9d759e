package io.waybill.security.authentication;

import io.waybill.internal.text.Strings;
import io.waybill.security.account.AccountNames;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Token;
import io.waybill.security.account.User;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import org.jspecify.annotations.Nullable;

/** Verifies credentials, and returns an {@link Authentication}, or null if they are invalid. */
public final class Authenticator {
  private static final boolean CERTIFICATE_LOGINS_ENABLED =
      Boolean.getBoolean("waybill.certificate-logins");
  private static final long EXTERNAL_CACHE_MILLIS = 5000;
  private static final int MAX_NAME_LENGTH = 200;
  private static final String PEPPER = CryptoFunctions.generateRandomHex(32);
  private static final LoginRateLimiter RATE_LIMITER = new LoginRateLimiter(System::nanoTime);

  // The fingerprint of each user's last correct password, so that only its first use runs bcrypt.
  private static final Map<String, String> FINGERPRINTS = new ConcurrentHashMap<>();

  private Authenticator() {}

  /** A token of the same user is accepted in place of the password. */
  public static @Nullable Authentication authenticatePassword(
      String userName, String password, LoginSource source) throws LoginThrottledException {
    String name = Strings.truncate(AccountNames.normalizeName(userName), MAX_NAME_LENGTH);
    if (TokenFormat.parseId(password) != null) {
      Authentication authentication = authenticateToken(password);
      return authentication != null && authentication.user().equals(name) ? authentication : null;
    }
    // An LDAP directory may treat an empty password as an anonymous bind, and accept it.
    if (password.isEmpty()) {
      return null;
    }
    User user = AccountSnapshot.getCurrent().findUser(name);
    ExternalIdentityProvider externalProvider = ExternalIdentityProvider.getCurrent();
    boolean isExternal =
        !externalProvider.equals(ExternalIdentityProvider.NONE) && (user == null || user.outside());
    String hash = getPasswordHash(user);
    String epoch =
        isExternal ? Long.toString(System.currentTimeMillis() / EXTERNAL_CACHE_MILLIS) : hash;
    String fingerprint = CryptoFunctions.sha256(PEPPER + epoch + ":" + password);
    boolean isCorrect =
        RATE_LIMITER.checkAttempt(
            new LoginRateLimiter.LoginAttempt(
                name,
                source,
                fingerprint,
                () ->
                    user != null
                        && CryptoFunctions.equalsConstantTime(
                            fingerprint, FINGERPRINTS.getOrDefault(name, "")),
                () -> {
                  boolean matches =
                      isExternal
                          ? externalProvider.authenticate(name, password)
                          : PasswordHasher.verifyPassword(name, password, hash);
                  if (matches) {
                    FINGERPRINTS.put(name, fingerprint);
                  }
                  return matches;
                }));
    User verifiedUser = isExternal ? AccountSnapshot.getCurrent().findUser(name) : user;
    return isCorrect && verifiedUser != null && verifiedUser.outside() == isExternal
        ? nullIfInvalid(Authentication.ofPassword(verifiedUser))
        : null;
  }

  private static String getPasswordHash(@Nullable User user) {
    return user == null || user.disabled() || user.passwordHash().isEmpty()
        ? PasswordHasher.DUMMY_HASH
        : user.passwordHash();
  }

  /** Not rate limited, since a token is too long to guess. */
  public static @Nullable Authentication authenticateToken(String text) {
    String id = TokenFormat.parseId(text);
    User owner = id == null ? null : AccountSnapshot.getCurrent().findTokenOwner(id);
    if (owner != null) {
      for (Token token : owner.tokens()) {
        if (token.id().equals(id)
            && CryptoFunctions.equalsConstantTime(token.digest(), CryptoFunctions.sha256(text))) {
          return nullIfInvalid(Authentication.ofToken(owner, token));
        }
      }
    }
    return null;
  }

  /**
   * Authenticates the user named by the certificate's common name. The TLS handshake has verified
   * the certificate.
   */
  public static @Nullable Authentication authenticateCertificate(X509Certificate certificate) {
    if (!CERTIFICATE_LOGINS_ENABLED) {
      return null;
    }
    try {
      String name = "";
      // The list runs from the most general part to the most specific.
      for (Rdn part : new LdapName(certificate.getSubjectX500Principal().getName()).getRdns()) {
        if (part.getType().equalsIgnoreCase("CN")) {
          name = part.getValue().toString();
        }
      }
      return nullIfInvalid(Authentication.createPreAuthenticated(AccountNames.normalizeName(name)));
    } catch (InvalidNameException e) {
      return null;
    }
  }

  private static @Nullable Authentication nullIfInvalid(Authentication authentication) {
    return authentication.isValid() ? authentication : null;
  }
}
