package io.waybill.broker.address;

import io.waybill.broker.security.QueueVisibility;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionBindingQueryResponseMessage_V5;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionQueueQueryResponseMessage_V3;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.BindingQueryResult;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.QueueQueryResult;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.server.impl.QueueConfigurationUtils;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.utils.CompositeAddress;

/** Answers a core client's queries about queues and addresses, within the client's rights. */
record QueueQueryResponder(ActiveMQServer server) {
  Packet createQueueResponse(ServerSession session, String name) throws Exception {
    QueueVisibility visibility = AddressValidator.getVisibility(session);
    Queue queue = server.locateQueue(CompositeAddress.extractQueueName(name));
    QueueQueryResult result;
    if (queue == null ? !isManagementAddress(name) : !visibility.canSeeQueue(queue)) {
      // A hidden queue and a missing one must give the same response.
      result = createResultWithoutCounts(QueueConfiguration.of(name), false);
    } else if (queue != null && !visibility.canSeeCounts(queue)) {
      result = createResultWithoutCounts(queue.getQueueConfiguration(), true);
    } else {
      result = session.executeQueueQuery(SimpleString.of(name));
    }
    return new SessionQueueQueryResponseMessage_V3(result);
  }

  /**
   * The client sent {@code requestedAddress}, which may be {@code address} with an extra prefix.
   */
  Packet createAddressResponse(ServerSession session, String requestedAddress, String address)
      throws Exception {
    BindingQueryResult result = session.executeBindingQuery(SimpleString.of(address));
    QueueVisibility visibility = AddressValidator.getVisibility(session);
    List<SimpleString> queueNames = new ArrayList<>();
    for (SimpleString name : result.getQueueNames()) {
      Queue queue = server.locateQueue(name);
      if (queue == null || visibility.canSeeQueue(queue)) {
        // Before it creates a consumer, the JMS client looks for its own spelling in this list.
        queueNames.add(name.toString().equals(address) ? SimpleString.of(requestedAddress) : name);
      }
    }
    AddressInfo addressInfo = result.getAddressInfo();
    Set<RoutingType> routingTypes = addressInfo == null ? Set.of() : addressInfo.getRoutingTypes();
    return new SessionBindingQueryResponseMessage_V5(
        result.isExists(),
        queueNames,
        result.isAutoCreateQueues(),
        result.isAutoCreateAddresses(),
        result.isDefaultPurgeOnNoConsumers(),
        result.getDefaultMaxConsumers(),
        result.isDefaultExclusive(),
        result.isDefaultLastValue(),
        result.getDefaultLastValueKey(),
        result.isDefaultNonDestructive(),
        result.getDefaultConsumersBeforeDispatch(),
        result.getDefaultDelayBeforeDispatch(),
        routingTypes.contains(RoutingType.MULTICAST),
        routingTypes.contains(RoutingType.ANYCAST));
  }

  private boolean isManagementAddress(String name) {
    return server.getConfiguration().getManagementAddress().toString().equals(name);
  }

  private QueueQueryResult createResultWithoutCounts(QueueConfiguration queue, boolean exists) {
    AddressSettings settings =
        server.getAddressSettingsRepository().getMatch(queue.getAddress().toString());
    QueueConfigurationUtils.applyDynamicDefaults(queue, settings);
    return new QueueQueryResult(
        queue,
        0,
        0,
        settings.isAutoCreateQueues(),
        exists,
        settings.getDefaultConsumerWindowSize());
  }
}
