package io.waybill.broker.artemis;

import io.waybill.wire.address.Addresses;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.paging.PagingManager;
import org.apache.activemq.artemis.core.server.ActivateCallback;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;

/** Configures the address settings and internal queues that Waybill requires of a broker. */
public final class AddressConfigurer {
  private static final SimpleString NO_ADDRESS = SimpleString.of("");

  private final ActiveMQServer server;

  public AddressConfigurer(ActiveMQServer server) {
    this.server = server;
  }

  /** The memory above which one address pages. */
  public long getPagingThreshold() {
    // Above the broker's global limit every address pages, so a single backlog must start paging
    // before that. A broker with no global limit would never page.
    PagingManager paging = server.getPagingManager();
    return paging.isUsingGlobalSize()
        ? paging.getMaxSize() / 2
        : Runtime.getRuntime().maxMemory() / 20;
  }

  public void configure(Runnable onActivated) {
    var settings = server.getAddressSettingsRepository();
    long maxSizeBytes = getPagingThreshold();
    settings.addMatch(
        Addresses.QUEUE_PREFIX + "#", createJobSettings().setMaxSizeBytes(maxSizeBytes));
    settings.addMatch(
        Addresses.TOPIC_PREFIX + "#", createJobSettings().setMaxSizeBytes(maxSizeBytes));
    settings.addMatch(
        Addresses.INTERNAL_PREFIX + "#",
        createLosslessSettings()
            .setExpiryAddress(NO_ADDRESS)
            .setDeadLetterAddress(NO_ADDRESS)
            .setMaxSizeBytes(maxSizeBytes));
    server.registerActivateCallback(
        new ActivateCallback() {
          @Override
          public void activated() {
            getOrCreateQueue(Addresses.LEDGER_BACKLOG);
            getOrCreateQueue(Addresses.LEDGER);
            getOrCreateQueue(Addresses.INTAKE);
            getOrCreateQueue(Addresses.RETURNS);
            getOrCreateQueue(Addresses.SIGNALS);
            getOrCreateQueue(Addresses.AUDIT);
            getOrCreateQueue(Addresses.PLUGIN);
            addPeerAddress();
            onActivated.run();
          }
        });
  }

  private void addPeerAddress() {
    try {
      server.addAddressInfo(
          new AddressInfo(SimpleString.of(Addresses.NOTICES), RoutingType.MULTICAST));
    } catch (Exception e) {
      throw new IllegalStateException("Creating address " + Addresses.NOTICES + " failed", e);
    }
  }

  private static AddressSettings createJobSettings() {
    SimpleString returnsAddress = SimpleString.of(Addresses.RETURNS);
    return createLosslessSettings()
        .setExpiryAddress(returnsAddress)
        .setDeadLetterAddress(returnsAddress);
  }

  // The broker's defaults drop sends to a misspelled name, and dead-letter a message after ten
  // immediate redeliveries.
  private static AddressSettings createLosslessSettings() {
    return new AddressSettings()
        .setAutoCreateAddresses(false)
        .setAutoCreateQueues(false)
        .setAutoDeleteAddresses(false)
        .setAutoDeleteQueues(false)
        .setMaxDeliveryAttempts(-1)
        .setAddressFullMessagePolicy(AddressFullMessagePolicy.PAGE);
  }

  /** Returns an internal queue, creating it if it does not exist. */
  public Queue getOrCreateQueue(String name) {
    Queue queue = server.locateQueue(name);
    if (queue != null) {
      return queue;
    }
    try {
      server.createQueue(
          QueueConfiguration.of(name)
              .setRoutingType(RoutingType.ANYCAST)
              .setAutoCreateAddress(true)
              .setExclusive(true)
              .setDurable(!name.equals(Addresses.PLUGIN)),
          true);
    } catch (Exception e) {
      throw new IllegalStateException("Creating internal queue " + name + " failed", e);
    }
    return server.locateQueue(name);
  }
}
