package io.waybill.engine.client;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BrokerErrorCodec;
import io.waybill.wire.message.JobIdGenerator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * Consumes a temporary queue, which is deleted on close. It reconnects after a lost connection;
 * messages sent in the meantime are lost.
 */
public final class TemporaryQueueConsumer implements AutoCloseable {
  private static final Executor RECONNECT_EXECUTOR =
      CompletableFuture.delayedExecutor(
          250, TimeUnit.MILLISECONDS, task -> new Thread(task, "waybill-listener").start());

  private final BrokerClient broker;
  private final QueueConfiguration queue;
  private final Consumer<ClientMessage> receiver;
  private final Runnable onReconnect;
  private volatile BrokerSession brokerSession;

  // The monitor prevents a reconnection from opening a session after close(), its only other user.
  @GuardedBy("this")
  private boolean closed;

  TemporaryQueueConsumer(
      BrokerClient broker,
      QueueConfiguration queue,
      Consumer<ClientMessage> receiver,
      Runnable onReconnect) {
    this.broker = broker;
    this.queue = queue.setTemporary(true).setDurable(false);
    this.receiver = receiver;
    this.onReconnect = onReconnect;
    brokerSession = openSession(broker, queue, receiver);
    if (broker.isShared()) {
      RECONNECT_EXECUTOR.execute(this::reconnectIfClosed);
    }
  }

  public static TemporaryQueueConsumer forNewAddress(
      BrokerClient broker, String address, Consumer<ClientMessage> receiver) {
    var queue = QueueConfiguration.of(address).setRoutingType(RoutingType.ANYCAST);
    return new TemporaryQueueConsumer(broker, queue, receiver, () -> {});
  }

  public static TemporaryQueueConsumer forTopic(
      BrokerClient broker, String address, String filter, Consumer<ClientMessage> receiver) {
    String name = Addresses.INTERNAL_PREFIX + "live." + JobIdGenerator.nextId();
    return new TemporaryQueueConsumer(
        broker, createSubscriptionConfiguration(name, address, filter), receiver, () -> {});
  }

  static QueueConfiguration createSubscriptionConfiguration(
      String name, String address, String filter) {
    return QueueConfiguration.of(name)
        .setAddress(address)
        .setRoutingType(RoutingType.MULTICAST)
        .setFilterString(filter);
  }

  private static BrokerSession openSession(
      BrokerClient broker, QueueConfiguration queue, Consumer<ClientMessage> receiver) {
    try {
      BrokerSession brokerSession = broker.openSession(BrokerSession.Mode.PRE_ACKNOWLEDGE);
      try {
        brokerSession.session().createQueue(queue);
        brokerSession.session().createConsumer(queue.getName()).setMessageHandler(receiver::accept);
        brokerSession.session().start();
        return brokerSession;
      } catch (ActiveMQException e) {
        brokerSession.close();
        throw e;
      }
    } catch (ActiveMQException e) {
      throw BrokerErrorCodec.decodeError(e);
    }
  }

  private synchronized void reconnectIfClosed() {
    if (closed) {
      return;
    }
    RECONNECT_EXECUTOR.execute(this::reconnectIfClosed);
    if (!isOpen()) {
      brokerSession.close();
      try {
        brokerSession = openSession(broker, queue, receiver);
      } catch (WaybillException brokerUnavailable) {
        return;
      }
      onReconnect.run();
    }
  }

  boolean isOpen() {
    return brokerSession.isOpen();
  }

  @Override
  public synchronized void close() {
    closed = true;
    brokerSession.close();
  }
}
