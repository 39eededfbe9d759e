package io.waybill.engine.client;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.BrokerErrorCodec;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.message.JobIdGenerator;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.jspecify.annotations.Nullable;

/**
 * Sends request commands to the broker and waits for the responses, on a session that is reopened
 * after any failure.
 */
public final class BrokerRpcClient implements AutoCloseable {
  private static final long RESPONSE_TIMEOUT_MILLIS = 10_000;

  private record ReplyChannel(
      BrokerSession brokerSession, String address, ClientConsumer responseConsumer) {}

  private final BrokerClient broker;

  // Responses have no correlation id, so the monitor allows one request at a time. It is held
  // during the broker call; a caller that must not wait for others needs its own instance.
  @GuardedBy("this")
  private @Nullable ReplyChannel replyChannel;

  public BrokerRpcClient(BrokerClient broker) {
    this.broker = broker;
  }

  /** {@code commandFactory} receives the reply address. */
  public synchronized byte[] sendRequest(Function<String, BrokerCommand> commandFactory) {
    ReplyChannel activeChannel = replyChannel;
    replyChannel = null;
    try {
      if (activeChannel == null || !activeChannel.brokerSession.isOpen()) {
        activeChannel = openReplyChannel();
      }
      BrokerCommand command = commandFactory.apply(activeChannel.address);
      activeChannel.brokerSession.send(OutboundMessage.of(command));
      ClientMessage response = activeChannel.responseConsumer.receive(RESPONSE_TIMEOUT_MILLIS);
      if (response == null) {
        throw WaybillException.unavailable(
            "Broker command %s timed out after %d ms".formatted(command, RESPONSE_TIMEOUT_MILLIS),
            null);
      }
      byte[] bytes = BodyCodec.readBody(response).bytes();
      replyChannel = activeChannel;
      return bytes;
    } catch (ActiveMQException e) {
      throw BrokerErrorCodec.decodeError(e);
    } finally {
      if (replyChannel == null && activeChannel != null) {
        activeChannel.brokerSession.close();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (replyChannel != null) {
      replyChannel.brokerSession.close();
    }
  }

  private ReplyChannel openReplyChannel() throws ActiveMQException {
    String address = Addresses.REPLY_PREFIX + JobIdGenerator.nextId();
    BrokerSession brokerSession = broker.openSession(BrokerSession.Mode.PRE_ACKNOWLEDGE);
    try {
      brokerSession
          .session()
          .createQueue(
              QueueConfiguration.of(address)
                  .setRoutingType(RoutingType.ANYCAST)
                  .setTemporary(true)
                  .setDurable(false));
      var newChannel =
          new ReplyChannel(brokerSession, address, brokerSession.session().createConsumer(address));
      brokerSession.session().start();
      return newChannel;
    } catch (ActiveMQException e) {
      brokerSession.close();
      throw e;
    }
  }
}
