package io.waybill.broker.security;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.authentication.Authentication;
import io.waybill.security.authentication.Authenticator;
import io.waybill.security.authentication.ExternalIdentityProvider;
import io.waybill.security.authentication.LoginSource;
import io.waybill.security.authentication.LoginThrottledException;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.security.auth.Subject;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnection;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager5;
import org.apache.activemq.artemis.spi.core.security.jaas.NoCacheLoginException;
import org.apache.activemq.artemis.spi.core.security.jaas.UserPrincipal;
import org.apache.activemq.artemis.utils.CertificateUtil;
import org.jspecify.annotations.Nullable;

/**
 * Authenticates the users in the account snapshot, and delegates all others to the broker's own
 * security manager. A name in the snapshot is never delegated, so nobody else can log in under it
 * and gain its rights.
 */
final class AccountSecurityManager implements ActiveMQSecurityManager5 {
  /** Marks a delegated login that an application made inside the broker's process. */
  private record InProcessMarker() {}

  /**
   * Credentials that a legacy security manager accepted, and needs again for each authorization
   * check.
   */
  private record LegacyCredentials(@Nullable String user, @Nullable String password) {
    @Override
    public String toString() {
      return String.valueOf(user);
    }
  }

  private final ActiveMQSecurityManager delegate;
  private final AuthenticatedConnections connections;
  private final BrokerAuthorizer authorizer;

  AccountSecurityManager(
      ActiveMQSecurityManager delegate,
      AuthenticatedConnections connections,
      BrokerAuthorizer authorizer) {
    this.authorizer = authorizer;
    this.delegate = delegate;
    this.connections = connections;
  }

  @Override
  public @Nullable Subject authenticate(
      @Nullable String user,
      @Nullable String password,
      @Nullable RemotingConnection connection,
      String domain)
      throws NoCacheLoginException {
    if (connection != null) {
      // The broker re-authenticates every few seconds, and rate limiting must not close an open
      // connection.
      var presentedCredentials =
          AuthenticatedConnections.PresentedCredentials.of(connection, user, password);
      Authentication authentication = connections.findAuthentication(presentedCredentials);
      try {
        authentication =
            authentication == null ? verifyCredentials(user, password, connection) : authentication;
      } catch (LoginThrottledException e) {
        return null;
      }
      if (authentication != null) {
        connections.putAuthentication(presentedCredentials, authentication);
        return authentication.isValid()
            ? createSubject(authentication.user(), authentication)
            : null;
      }
    }
    Subject delegated =
        isWaybillUser(user) ? null : authenticateWithDelegate(user, password, connection, domain);
    if (delegated == null || isWaybillUser(delegate.getUserFromSubject(delegated))) {
      return null;
    }
    return connection != null && connection.getTransportConnection() instanceof InVMConnection
        ? markInProcess(delegated)
        : delegated;
  }

  private static Subject markInProcess(Subject authentication) {
    var publicCredentials = new HashSet<>(authentication.getPublicCredentials());
    publicCredentials.add(new InProcessMarker());
    return new Subject(
        true,
        authentication.getPrincipals(),
        publicCredentials,
        authentication.getPrivateCredentials());
  }

  private static @Nullable Authentication verifyCredentials(
      @Nullable String user, @Nullable String password, RemotingConnection connection)
      throws LoginThrottledException {
    // The broker caches its checks by the supplied name, so all clients with an empty name would
    // share them.
    if (user == null) {
      X509Certificate[] chain = CertificateUtil.getCertsFromConnection(connection);
      return chain == null || chain.length == 0
          ? null
          : Authenticator.authenticateCertificate(chain[0]);
    }
    boolean mayBeExternal =
        !ExternalIdentityProvider.getCurrent().equals(ExternalIdentityProvider.NONE)
            && !(connection.getTransportConnection() instanceof InVMConnection);
    if (password == null || !(isWaybillUser(user) || mayBeExternal)) {
      return null;
    }
    String address = String.valueOf(connection.getRemoteAddress()).replaceAll("^.*/|:\\d+$", "");
    return Authenticator.authenticatePassword(user, password, new LoginSource(address, false));
  }

  private static boolean isWaybillUser(@Nullable String user) {
    return user != null && AccountSnapshot.getCurrent().findUser(user) != null;
  }

  private @Nullable Subject authenticateWithDelegate(
      @Nullable String user,
      @Nullable String password,
      @Nullable RemotingConnection connection,
      String domain)
      throws NoCacheLoginException {
    if (delegate instanceof ActiveMQSecurityManager5 manager5) {
      return manager5.authenticate(user, password, connection, domain);
    }
    return delegate.validateUser(user, password)
        ? createSubject(
            Objects.requireNonNullElse(user, "anonymous"), new LegacyCredentials(user, password))
        : null;
  }

  private static Subject createSubject(String user, Object authentication) {
    return new Subject(true, Set.of(new UserPrincipal(user)), Set.of(), Set.of(authentication));
  }

  @Override
  public boolean authorize(Subject subject, Set<Role> roles, CheckType check, String address) {
    for (Authentication authentication : subject.getPrivateCredentials(Authentication.class)) {
      return authorizer.isAllowed(
          authentication.user(),
          check,
          address,
          () ->
              roles.stream()
                  .anyMatch(role ->
                      role.getName().equals(ReplyAddressAuthorizer.ROLE) && check.hasRole(role)));
    }
    if (!subject.getPublicCredentials().contains(new InProcessMarker())
        && BrokerAuthorizer.isRestrictedToWaybillUsers(address)) {
      return false;
    }
    for (LegacyCredentials delegated : subject.getPrivateCredentials(LegacyCredentials.class)) {
      return delegate.validateUserAndRole(delegated.user(), delegated.password(), roles, check);
    }
    return delegate instanceof ActiveMQSecurityManager5 manager5
        && manager5.authorize(subject, roles, check, address);
  }

  // The broker calls these two methods only on a legacy security manager.
  @Override
  public boolean validateUser(String user, String password) {
    return false;
  }

  @Override
  public boolean validateUserAndRole(
      String user, String password, Set<Role> roles, CheckType check) {
    return false;
  }
}
