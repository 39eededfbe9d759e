package io.waybill.engine.client;

import io.waybill.security.authentication.NodeCredentials;
import java.time.Duration;
import java.util.Map;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.jspecify.annotations.Nullable;

/** The broker's location: embedded in this server, or external and shared with other nodes. */
public final class BrokerAddress {

  /**
   * The broker and a node each close a connection on which they have received nothing for this
   * long.
   */
  public static final Duration CONNECTION_TTL = Duration.ofSeconds(15);

  private static final String IN_VM_URL = "vm://0";
  private static final int CONNECT_TIMEOUT_MILLIS = 2000;

  // The same settings that resources/node.cli uses for applications' own connections.
  private static final Map<String, String> TLS_SETTINGS =
      Map.of(
          TransportConstants.SSL_ENABLED_PROP_NAME, "WAYBILL_BROKER_TLS",
          TransportConstants.TRUSTSTORE_PATH_PROP_NAME, "WAYBILL_BROKER_TRUSTSTORE",
          TransportConstants.TRUSTSTORE_PASSWORD_PROP_NAME, "WAYBILL_BROKER_TRUSTSTORE_PASSWORD");

  private final Map<String, String> settings;
  private final String url;

  /** {@code settings} holds the server's environment variables. */
  public BrokerAddress(Map<String, String> settings) {
    this.settings = settings;
    url = settings.getOrDefault("WAYBILL_BROKER_URL", "").strip();
  }

  boolean isExternal() {
    return !url.isEmpty();
  }

  @Nullable String getUser() {
    return isExternal() ? NodeCredentials.USER : null;
  }

  @Nullable String getPassword() {
    return isExternal() ? settings.getOrDefault(NodeCredentials.PASSWORD_SETTING, "") : null;
  }

  ServerLocator createLocator() throws Exception {
    if (!isExternal()) {
      return ActiveMQClient.createServerLocator(IN_VM_URL);
    }
    ServerLocator locator = ActiveMQClient.createServerLocator("(" + url + ")");
    for (TransportConfiguration connector : locator.getStaticTransportConfigurations()) {
      connector
          .getParams()
          .putIfAbsent(TransportConstants.NETTY_CONNECT_TIMEOUT, CONNECT_TIMEOUT_MILLIS);
      TLS_SETTINGS.forEach((parameter, setting) ->
          connector.getParams().compute(parameter, (_, _) -> settings.get(setting)));
    }
    // A lost session must never reconnect, or its jobs could be acknowledged twice. A new session
    // connects to whichever broker of the pair is live.
    return locator
        .setReconnectAttempts(0)
        .setUseTopologyForLoadBalancing(false)
        .setRetryInterval(1)
        .setConnectionTTL(CONNECTION_TTL.toMillis())
        .setClientFailureCheckPeriod(CONNECTION_TTL.toMillis() / 3);
  }

  @Override
  public String toString() {
    return isExternal() ? url : IN_VM_URL;
  }
}
