package io.waybill.engine.client;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.BrokerErrorCodec;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.EmbeddedBroker;
import io.waybill.wire.command.WorkerActions;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQInvalidFilterExpressionException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.MessageHandler;
import org.apache.activemq.artemis.core.client.impl.ClientConsumerInternal;
import org.apache.activemq.artemis.core.client.impl.ClientMessageInternal;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.jspecify.annotations.Nullable;

/**
 * A queue consumer that fetches approximately the requested number of jobs. The broker counts
 * credit in bytes, and delivers while the credit is positive.
 */
public final class FlowControlledConsumer implements DeliveryConsumer, AutoCloseable {
  private static final int MAX_CREDIT_BYTES = 4 << 20;

  private final BrokerClient broker;
  private final String queue;
  private final BrokerSession brokerSession;
  private final ClientSessionInternal session;
  private final ClientConsumerInternal consumer;
  private final DeliveryHandler deliveryHandler;
  private final AtomicInteger unacknowledgedCount = new AtomicInteger();

  // The monitor keeps creditBytes equal to the broker's balance. It may be taken under a
  // dispatcher's lock, so only non-blocking credit grants run under it.
  // A window size of 1 starts with one byte of credit, and lets the chunks of a large body
  // replenish their own credit.
  @GuardedBy("this")
  private long creditBytes = 1;

  @GuardedBy("this")
  private long consumedBytes;

  @GuardedBy("this")
  private IntConsumer creditSender = this::sendClientCredit;

  @GuardedBy("this")
  private long averageMessageBytes = 512;

  @GuardedBy("this")
  private int demand = 1;

  @GuardedBy("this")
  private boolean closed;

  /** A consumer for leases. Nothing is delivered until {@link #start} is called. */
  public static FlowControlledConsumer forSelector(
      BrokerClient broker, String queue, String filter, Consumer<Delivery> receiver) {
    return new FlowControlledConsumer(broker, queue, filter, null, receiver);
  }

  /** A consumer for a dispatcher; see {@link WorkerActions}. */
  public static FlowControlledConsumer forWorkers(
      BrokerClient broker, String queue, Set<String> actions, Consumer<Delivery> receiver) {
    return new FlowControlledConsumer(broker, queue, "", actions, receiver);
  }

  private FlowControlledConsumer(
      BrokerClient broker,
      String queue,
      String filter,
      @Nullable Set<String> workerActions,
      Consumer<Delivery> receiver) {
    this.broker = broker;
    this.queue = queue;
    this.deliveryHandler = new DeliveryHandler(receiver);
    try {
      brokerSession = broker.openSession(BrokerSession.Mode.TRANSACTED);
      session = (ClientSessionInternal) brokerSession.session();
      try {
        if (workerActions != null) {
          session.addMetaData(
              WorkerActions.SESSION_METADATA_KEY, WorkerActions.encode(workerActions));
        }
        consumer =
            (ClientConsumerInternal)
                session.createConsumer(
                    SimpleString.of(Addresses.toBrokerQueueName(queue)),
                    SimpleString.of(filter),
                    1,
                    -1,
                    false);
        consumer.setManualFlowMessageHandler(deliveryHandler);
      } catch (ActiveMQException e) {
        brokerSession.close();
        throw e;
      }
    } catch (ActiveMQInvalidFilterExpressionException e) {
      throw WaybillException.invalid("%s", e.getMessage()).inField("selector");
    } catch (ActiveMQException e) {
      throw BrokerErrorCodec.decodeError(e);
    }
  }

  public void start() {
    try {
      session.start();
    } catch (ActiveMQException e) {
      throw BrokerErrorCodec.decodeError(e);
    }
  }

  /**
   * Like {@link #start}, for a receiver that never blocks: an embedded broker then calls it on a
   * broker thread.
   */
  public void startDirectDelivery() {
    EmbeddedBroker embeddedBroker = EmbeddedBroker.INSTANCE.get();
    if (embeddedBroker != null) {
      try {
        IntConsumer directCreditSender =
            embeddedBroker.registerDeliveryListener(getSessionName(), deliveryHandler);
        synchronized (this) {
          creditSender = directCreditSender;
        }
      } catch (ActiveMQException e) {
        throw BrokerErrorCodec.decodeError(e);
      }
    }
    start();
  }

  public String getQueue() {
    return queue;
  }

  @Override
  public String getSessionName() {
    return session.getName();
  }

  /** Requests {@code jobCount} more jobs, including those already in transit. */
  public synchronized void setDemand(int jobCount) {
    if (demand <= 0 && jobCount > 0) {
      notifyAll();
    }
    demand = jobCount;
    long bytes = Math.min(MAX_CREDIT_BYTES, (jobCount - 1) * averageMessageBytes + 1);
    if (jobCount > 0 && creditBytes <= bytes / 2) {
      grantCreditUpTo(bytes);
    }
  }

  private synchronized void grantCreditUpTo(long bytes) {
    if (creditBytes < bytes && !closed) {
      creditSender.accept((int) (bytes - creditBytes));
      creditBytes = bytes;
    }
  }

  private void sendClientCredit(int bytes) {
    session.getSessionContext().sendConsumerCredits(consumer, bytes);
  }

  @Override
  public void releaseDeliveries(Collection<Delivery> deliveries) {
    long consumedBytesBefore = getConsumedBytes();
    try {
      broker.executeCommand(
          new BrokerCommand.Release(
              getSessionName(), deliveries.stream().map(Delivery::messageId).toList()));
    } catch (WaybillException e) {
      close();
    }
    deliveries.forEach(this::completeDelivery);
    synchronized (this) {
      // The command sets the broker's balance to 0, and a concurrent grant may then overdraw it.
      // Assuming more than that balance would stop deliveries.
      creditBytes = consumedBytesBefore - consumedBytes;
      setDemand(demand);
    }
  }

  private synchronized long getConsumedBytes() {
    return consumedBytes;
  }

  @Override
  public void completeDelivery(Delivery delivery) {
    delivery.body().close();
    unacknowledgedCount.decrementAndGet();
  }

  public boolean hasNoDeliveries() {
    return unacknowledgedCount.get() == 0;
  }

  @Override
  public boolean isClosed() {
    return consumer.isClosed() || !brokerSession.isOpen();
  }

  /** The broker redelivers every unacknowledged message. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    brokerSession.close();
  }

  private void consumeCredit(ClientMessage message) {
    consumeCredit(((ClientMessageInternal) message).getFlowControlSize());
  }

  private synchronized void consumeCredit(int size) {
    creditBytes -= size;
    consumedBytes += size;
    averageMessageBytes = (averageMessageBytes + size) / 2;
  }

  // The credit that streams a large body also fetches the next message, so each large body must
  // wait for demand.
  private synchronized boolean awaitDemandForLargeBody() {
    try {
      while (demand <= 0 && !closed) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    grantCreditUpTo(1);
    return !closed;
  }

  private final class DeliveryHandler implements MessageHandler, EmbeddedBroker.DeliveryListener {
    private final Consumer<Delivery> receiver;
    // No direct delivery may overtake these, or jobs would not start in the scheduler's order.
    private final AtomicInteger pendingClientDeliveries = new AtomicInteger();

    DeliveryHandler(Consumer<Delivery> receiver) {
      this.receiver = receiver;
    }

    @Override
    public boolean canAccept(ICoreMessage message) {
      return pendingClientDeliveries.get() == 0
          && !message.containsProperty(Message.HDR_LARGE_COMPRESSED);
    }

    @Override
    public void expectClientDelivery() {
      pendingClientDeliveries.incrementAndGet();
    }

    @Override
    public void onDelivery(ICoreMessage message, int deliveryCount, int size) {
      consumeCredit(size);
      deliverMessage(message, deliveryCount);
    }

    @Override
    public void onMessage(ClientMessage message) {
      try {
        consumeCredit(message);
        if (!message.isLargeMessage() || awaitDemandForLargeBody()) {
          deliverMessage(message, message.getDeliveryCount());
        }
      } finally {
        pendingClientDeliveries.decrementAndGet();
      }
    }

    private void deliverMessage(ICoreMessage message, int deliveryCount) {
      JobMetadata job = JobMetadata.ofQueuedMessage(queue, message);
      boolean firstMessage =
          !message.containsProperty(InternalProperties.RUN) && job.attempt() == 1;
      Delivery delivery;
      try {
        delivery =
            new Delivery(
                FlowControlledConsumer.this,
                message.getMessageID(),
                JobMetadata.readSequence(message),
                job,
                BodyCodec.readBody(message),
                deliveryCount,
                null,
                firstMessage);
      } catch (WaybillException | UncheckedIOException e) {
        delivery =
            new Delivery(
                FlowControlledConsumer.this,
                message.getMessageID(),
                JobMetadata.readSequence(message),
                job,
                Body.NONE,
                deliveryCount,
                e.getMessage(),
                firstMessage);
      }
      unacknowledgedCount.incrementAndGet();
      receiver.accept(delivery);
    }

    @Override
    public void onMessageExpired(ClientMessage message) {
      synchronized (FlowControlledConsumer.this) {
        consumeCredit(message);
        if (message.isLargeMessage()) {
          grantCreditUpTo(1);
        }
        setDemand(demand);
      }
      pendingClientDeliveries.decrementAndGet();
    }
  }
}
