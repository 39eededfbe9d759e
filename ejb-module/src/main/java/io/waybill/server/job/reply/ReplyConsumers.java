package io.waybill.server.job.reply;

import io.waybill.Job;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.TemporaryQueueConsumer;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.JobIdGenerator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * This server's reply addresses. An external consumer replies by correlation ID, so a user who
 * chooses its own ID gets a dedicated address, where it cannot receive another caller's reply.
 */
final class ReplyConsumers implements AutoCloseable {
  private record ReplyChannel(String address, TemporaryQueueConsumer consumer) {}

  private final BrokerClient brokerClient;
  private final Consumer<ClientMessage> receiver;
  private final ReplyChannel sharedChannel;
  private final Map<String, ReplyChannel> channelsByUser = new ConcurrentHashMap<>();

  ReplyConsumers(BrokerClient brokerClient, Consumer<ClientMessage> receiver) {
    this.brokerClient = brokerClient;
    this.receiver = receiver;
    this.sharedChannel = openChannel();
  }

  String getReplyAddress(Job job, Caller caller) {
    return caller.isApplication() || job.correlationId() == null
        ? sharedChannel.address
        : getOrOpenChannel(caller.name()).address;
  }

  // Not computeIfAbsent, which would hold a lock of the map during the broker calls.
  private ReplyChannel getOrOpenChannel(String userName) {
    ReplyChannel channel = channelsByUser.get(userName);
    if (channel != null) {
      return channel;
    }
    ReplyChannel newChannel = openChannel();
    ReplyChannel concurrentChannel = channelsByUser.putIfAbsent(userName, newChannel);
    if (concurrentChannel == null) {
      return newChannel;
    }
    newChannel.consumer.close();
    return concurrentChannel;
  }

  private ReplyChannel openChannel() {
    String address = Addresses.REPLY_PREFIX + JobIdGenerator.nextId();
    return new ReplyChannel(
        address, TemporaryQueueConsumer.forNewAddress(brokerClient, address, receiver));
  }

  @Override
  public void close() {
    sharedChannel.consumer.close();
    channelsByUser.values().forEach(channel -> channel.consumer.close());
  }
}
