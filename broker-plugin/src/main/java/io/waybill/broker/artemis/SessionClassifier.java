package io.waybill.broker.artemis;

import io.waybill.WaybillException;
import io.waybill.security.authentication.NodeCredentials;
import io.waybill.wire.message.InternalProperties;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnection;
import org.apache.activemq.artemis.core.server.ServerSession;

/** Classifies a session as trusted, internal or external. */
public final class SessionClassifier {
  private static volatile boolean nodeLoginEnabled;

  private SessionClassifier() {}

  /** Whether the session is the application's, whose internal properties are trusted. */
  public static boolean isTrusted(ServerSession session) {
    return session.getMetaData(InternalProperties.TRUSTED_SESSION) != null;
  }

  public static void checkMayBeTrusted(ServerSession session) {
    if (!isInternal(session)) {
      throw WaybillException.invalid("Only Waybill's own nodes may mark a session as its own");
    }
  }

  /** Whether the session comes from code inside a Waybill server. */
  public static boolean isInternal(ServerSession session) {
    return isNode(session)
        || session.getRemotingConnection().getTransportConnection() instanceof InVMConnection;
  }

  /** Whether the session uses the node credentials, which exist only on an external broker. */
  public static boolean isNode(ServerSession session) {
    return nodeLoginEnabled && NodeCredentials.USER.equals(session.getUsername());
  }

  /** The broker itself checks its cluster user's password, provided that its security is on. */
  public static void configureNodeLogin(Configuration configuration) {
    nodeLoginEnabled = NodeCredentials.USER.equals(configuration.getClusterUser());
    if (nodeLoginEnabled
        && (!configuration.isSecurityEnabled()
            || configuration.getClusterPassword() == null
            || configuration.getClusterPassword().length() < NodeCredentials.MIN_PASSWORD_LENGTH)) {
      throw new IllegalStateException(
          "Waybill needs the broker's security on, and at least %d characters in %s"
              .formatted(NodeCredentials.MIN_PASSWORD_LENGTH, NodeCredentials.PASSWORD_SETTING));
    }
  }

  /**
   * Returns the session's user name. Code inside a server does not authenticate, so the name it
   * supplies is ignored.
   */
  public static String getUserName(ServerSession session) {
    return isInternal(session) || session.getValidatedUser() == null
        ? "local"
        : session.getValidatedUser();
  }
}
