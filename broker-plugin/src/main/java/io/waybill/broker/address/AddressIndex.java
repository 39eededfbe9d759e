package io.waybill.broker.address;

import io.waybill.internal.text.Names;
import io.waybill.wire.address.Addresses;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;

/** The addresses of Waybill's queues and topics, for lookups that ignore letter case. */
public final class AddressIndex {
  private final ActiveMQServer server;
  private final Map<String, String> addressesByKey = new ConcurrentHashMap<>();

  public AddressIndex(ActiveMQServer server) {
    this.server = server;
  }

  public void addAddress(String address) {
    if (Addresses.isJobAddress(address)) {
      addressesByKey.put(Names.toKey(address), address);
    }
  }

  public void removeAddress(String address) {
    addressesByKey.remove(Names.toKey(address), address);
  }

  public Optional<String> findAddress(String address) {
    return Optional.ofNullable(addressesByKey.get(Names.toKey(address)));
  }

  public Collection<String> getAddresses() {
    return addressesByKey.values();
  }

  /** The existing addresses that the client may have meant, the most likely first. */
  Stream<String> findCandidates(ParsedAddress address) {
    String name = address.name();
    String topic = Addresses.findTopic(name);
    if (topic != null) {
      return findSubscriptions(topic, name);
    }
    Stream<String> prefixes =
        address.hasTopicPrefix()
            ? Stream.of(Addresses.TOPIC_PREFIX, Addresses.QUEUE_PREFIX)
            : Stream.of(Addresses.QUEUE_PREFIX, Addresses.TOPIC_PREFIX);
    return prefixes.flatMap(prefix -> Stream.ofNullable(addressesByKey.get(prefix + name)));
  }

  private Stream<String> findSubscriptions(String topic, String subscription) {
    String address = addressesByKey.get(Addresses.ofTopic(topic));
    return address == null
        ? Stream.empty()
        : listQueues(server, address).stream()
            .map(queue -> queue.getName().toString())
            .filter(subscription::equalsIgnoreCase)
            .map(Addresses::ofQueue);
  }

  static List<Queue> listQueues(ActiveMQServer server, String address) {
    try {
      return server.getPostOffice().listQueuesForAddress(SimpleString.of(address));
    } catch (Exception e) {
      throw new IllegalStateException("Listing the queues at " + address + " failed", e);
    }
  }
}
