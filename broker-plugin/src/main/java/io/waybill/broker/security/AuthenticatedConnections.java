package io.waybill.broker.security;

import io.waybill.security.authentication.Authentication;
import io.waybill.security.authentication.CryptoFunctions;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/**
 * The authentications of the open connections. One connection can have sessions of several users.
 */
final class AuthenticatedConnections {
  /** The credentials that a client presented on a connection. */
  record PresentedCredentials(
      RemotingConnection connection, @Nullable String user, String passwordDigest) {
    static PresentedCredentials of(
        RemotingConnection connection, @Nullable String user, @Nullable String password) {
      return new PresentedCredentials(
          connection, user, CryptoFunctions.sha256(String.valueOf(password)));
    }
  }

  private final Map<PresentedCredentials, Authentication> authentications =
      new ConcurrentHashMap<>();

  @Nullable Authentication findAuthentication(PresentedCredentials credentials) {
    return authentications.get(credentials);
  }

  void putAuthentication(PresentedCredentials credentials, Authentication authentication) {
    authentications.put(credentials, authentication);
  }

  void closeRevokedConnections() {
    authentications.forEach((credentials, authentication) -> {
      RemotingConnection connection = credentials.connection();
      if (connection.isDestroyed() || !connection.getTransportConnection().isOpen()) {
        authentications.remove(credentials);
      } else if (!authentication.isValid()) {
        closeConnection(connection, authentication);
      }
    });
  }

  private static void closeConnection(
      RemotingConnection connection, Authentication authentication) {
    try {
      connection.fail(
          new ActiveMQSecurityException("The login of " + authentication.user() + " has ended"));
    } catch (RuntimeException e) {
      // A scheduled task that throws never runs again.
      System.getLogger(AuthenticatedConnections.class.getName())
          .log(
              Level.WARNING,
              "Closing the revoked connection of user " + authentication.user() + " failed",
              e);
    }
  }
}
