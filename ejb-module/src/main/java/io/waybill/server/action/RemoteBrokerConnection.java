package io.waybill.server.action;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.settings.SettingsMap;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnectorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.jspecify.annotations.Nullable;

/** A lazily opened connection to a remote broker. */
final class RemoteBrokerConnection {
  private static final long MIN_BACKOFF_SECONDS = 1;
  private static final long MAX_BACKOFF_SECONDS = 30;

  private final SettingsMap settingsMap;
  private final String endpoint;
  private final ServerLocator locator;
  private final TimeSource clock;

  // The monitor prevents concurrent jobs from opening several connections. It is held during the
  // connect, but only this target's jobs wait for it, and they need the connection. A leaf lock.
  @GuardedBy("this")
  private @Nullable ClientSessionFactory connection;

  @GuardedBy("this")
  private Instant nextConnectAt = Instant.MIN;

  private volatile @Nullable Instant downSince;

  RemoteBrokerConnection(SettingsMap settingsMap, TimeSource clock) {
    this.clock = clock;
    this.settingsMap = settingsMap;
    long timeout = ConnectionSettings.parseTimeout(settingsMap).toMillis();
    String host = ConnectionSettings.parseHost(settingsMap);
    int port = ConnectionSettings.parsePort(settingsMap, "61616");
    String security =
        settingsMap.parseValue(
            "security",
            HostNames.isLoopback(host) ? "none" : "tls",
            text -> SettingsMap.matchOption(text, List.of("tls", "none")));
    endpoint = "host=%s, port=%d, security=%s".formatted(host, port, security);
    Map<String, Object> transportParameters =
        Map.of(
            TransportConstants.HOST_PROP_NAME,
            host,
            TransportConstants.PORT_PROP_NAME,
            port,
            TransportConstants.SSL_ENABLED_PROP_NAME,
            security.equals("tls"),
            TransportConstants.NETTY_CONNECT_TIMEOUT,
            (int) timeout);
    locator =
        ActiveMQClient.createServerLocatorWithoutHA(
                new TransportConfiguration(
                    NettyConnectorFactory.class.getName(), transportParameters))
            // The remote broker may advertise other hosts, which no administrator has configured
            // here.
            .setUseTopologyForLoadBalancing(false)
            .setBlockOnDurableSend(true)
            .setCallTimeout(timeout);
  }

  String describeEndpoint() {
    return endpoint;
  }

  static boolean isOutage(ActiveMQException failure) {
    return switch (failure.getType()) {
      case NOT_CONNECTED,
          CONNECTION_TIMEDOUT,
          DISCONNECTED,
          REMOTE_DISCONNECT,
          UNBLOCKED,
          OBJECT_CLOSED,
          SESSION_CREATION_REJECTED ->
          true;
      default -> failure.getCause() instanceof ActiveMQException cause && isOutage(cause);
    };
  }

  /** Opens a session whose sends block until the remote broker has stored the message. */
  ClientSession openSession() throws ActiveMQException {
    ClientSessionFactory factory = connect();
    try {
      String user = settingsMap.getText("user");
      ClientSession session =
          factory.createSession(
              user.isEmpty() ? null : user,
              settingsMap.getRawValue("password"),
              false,
              true,
              true,
              false,
              0);
      downSince = null;
      return session;
    } catch (IllegalStateException connectionLost) {
      throw new ActiveMQNotConnectedException(connectionLost.getMessage());
    }
  }

  private synchronized ClientSessionFactory connect() throws ActiveMQException {
    if (connection != null && !connection.isClosed() && connection.getConnection() != null) {
      return connection;
    } else if (clock.instant().isBefore(nextConnectAt)) {
      throw new ActiveMQNotConnectedException(
          "the previous connection attempt failed less than %d s ago"
              .formatted(MIN_BACKOFF_SECONDS));
    } else if (connection != null) {
      connection.close();
    }
    try {
      connection = locator.createSessionFactory();
      return connection;
    } catch (Exception e) {
      nextConnectAt = clock.instant().plusSeconds(MIN_BACKOFF_SECONDS);
      throw new ActiveMQNotConnectedException(e.getMessage());
    }
  }

  /**
   * Returns the delay for a job that finds the connection down. It grows with the duration of the
   * outage.
   */
  Duration getBackoff() {
    Instant since = downSince;
    if (since == null) {
      since = clock.instant();
      downSince = since;
    }
    long seconds = Duration.between(since, clock.instant()).toSeconds() / 4;
    return Duration.ofSeconds(Math.clamp(seconds, MIN_BACKOFF_SECONDS, MAX_BACKOFF_SECONDS));
  }

  void close() {
    locator.close();
  }
}
