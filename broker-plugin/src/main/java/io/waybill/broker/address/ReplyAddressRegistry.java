package io.waybill.broker.address;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.broker.security.ReplyAddressAuthorizer;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobIdGenerator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;

/** Decides whether a message for an auto-created address is a reply. */
public final class ReplyAddressRegistry {
  private static final int MAX_ADDRESS_COUNT = 10_000;
  private static final SimpleString REPLY_TO = SimpleString.of(Headers.REPLY_TO);

  private final ActiveMQServer server;

  // The monitor is a leaf lock. Even a lookup modifies this map.
  // In access order. Digests keep the size independent of the addresses' length.
  @GuardedBy("this")
  private final LinkedHashMap<UUID, Boolean> addressDigests = new LinkedHashMap<>(16, 0.75f, true);

  private volatile long startupId;

  public ReplyAddressRegistry(ActiveMQServer server) {
    this.server = server;
  }

  /** Call when the journal is loaded: its queues have lower ids than any later one. */
  public void recordStartupId() {
    startupId = server.getStorageManager().generateID();
  }

  /** Call when a job is accepted, and when it is delivered, which may be after a restart. */
  public void registerReplyAddress(Message job) {
    Object replyTo = job.getObjectProperty(REPLY_TO);
    if (replyTo == null) {
      return;
    }
    String address = Addresses.stripQueueName(Addresses.ofReplyTo(replyTo.toString()));
    if (!address.startsWith(Addresses.INTERNAL_PREFIX)) {
      addDigest(JobIdGenerator.hash(address));
    }
  }

  private synchronized void addDigest(UUID digest) {
    addressDigests.put(digest, true);
    if (addressDigests.size() > MAX_ADDRESS_COUNT) {
      addressDigests.pollFirstEntry();
    }
  }

  synchronized boolean isRegistered(String address) {
    return addressDigests.get(JobIdGenerator.hash(address)) != null;
  }

  boolean isReply(String address, Message message) {
    if (isRegistered(address)) {
      return true;
    }
    List<Queue> queues = AddressIndex.listQueues(server, address);
    if (queues.stream().anyMatch(queue -> queue.isTemporary() || queue.getConsumerCount() > 0)) {
      return true;
    }
    // The registry is in memory, so a consumer may reply to a job that it received before a
    // restart.
    return message.getCorrelationID() != null
        && queues.stream()
            .anyMatch(
                queue -> ReplyAddressAuthorizer.hasUuidSuffix(address) || predatesStartup(queue));
  }

  boolean predatesStartup(Queue queue) {
    return queue.getID() < startupId;
  }
}
