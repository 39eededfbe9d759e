package io.waybill.engine.client;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.WaybillException;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.InternalProperties;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.core.client.impl.ClientConsumerInternal;
import org.jspecify.annotations.Nullable;

/**
 * A thread that consumes one internal queue. After any failure it restarts from the first
 * uncommitted message, and it retries indefinitely.
 */
public final class ConsumerLoop implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(ConsumerLoop.class.getName());
  private static final int WINDOW_BYTES = 4 << 20;
  private static final long RETRY_DELAY_MILLIS = 1000;

  /** Processes messages until a failure, after which the loop creates a new handler. */
  public interface Handler extends AutoCloseable {
    /** Processes the next messages, and returns within one second if the queue is idle. */
    void processNext(MessageSource source) throws Exception;

    @Override
    default void close() {}
  }

  /** The queue's consumer, and the session whose transaction acknowledges its messages. */
  public record MessageSource(BrokerSession brokerSession, ClientConsumer consumer) {
    public @Nullable ClientMessage receiveMessage(long timeoutMillis) throws ActiveMQException {
      return consumer.receive(timeoutMillis);
    }

    public boolean isEmpty() {
      return ((ClientConsumerInternal) consumer).getBufferSize() == 0;
    }

    public void commit(BrokerTransaction transaction) throws ActiveMQException {
      brokerSession.send(transaction.toOutboundMessages());
      brokerSession.session().commit();
    }
  }

  private final CountDownLatch stopSignal = new CountDownLatch(1);
  private final Thread thread;
  private volatile @Nullable String error;

  public ConsumerLoop(BrokerClient broker, String queue, Supplier<Handler> handlerFactory) {
    thread = new Thread(() -> runLoop(broker, queue, handlerFactory), queue);
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Creates a flush marker, which each loop forwards after it has processed all earlier messages.
   */
  public static BrokerTransaction createFlushMarker(String queue, String token) {
    // The ledger uses one priority. In other queues the marker must not overtake a job of any
    // priority.
    byte priority = (byte) (queue.equals(Addresses.LEDGER) ? Job.DEFAULT_PRIORITY : 0);
    return new BrokerTransaction()
        .addMessage(
            queue,
            Body.NONE,
            message ->
                message
                    .setDurable(false)
                    .setPriority(priority)
                    .putStringProperty(InternalProperties.FLUSH, token));
  }

  /** Returns the error that has stalled the loop, or null. */
  public @Nullable String getError() {
    return error;
  }

  private void runLoop(BrokerClient broker, String queue, Supplier<Handler> handlerFactory) {
    while (stopSignal.getCount() > 0) {
      try (BrokerSession brokerSession = broker.openSession(BrokerSession.Mode.TRANSACTED);
          Handler handler = handlerFactory.get()) {
        var source =
            new MessageSource(
                brokerSession,
                brokerSession
                    .session()
                    .createConsumer(SimpleString.of(queue), null, WINDOW_BYTES, -1, false));
        brokerSession.session().start();
        while (stopSignal.getCount() > 0) {
          handler.processNext(source);
          if (error != null) {
            error = null;
            LOG.log(Level.WARNING, "The consumer of queue {0} has recovered", queue);
          }
        }
      } catch (Exception | OutOfMemoryError e) {
        if (error == null && stopSignal.getCount() > 0) {
          LOG.log(
              Level.WARNING,
              "The consumer of queue %s failed; its messages are retained, retrying every %d ms: %s"
                  .formatted(queue, RETRY_DELAY_MILLIS, e.getMessage()),
              e instanceof WaybillException ? null : e);
        }
        error = String.valueOf(e.getMessage());
        waitBeforeRetry();
      }
    }
  }

  private void waitBeforeRetry() {
    try {
      if (stopSignal.await(RETRY_DELAY_MILLIS, TimeUnit.MILLISECONDS)) {
        error = null;
      }
    } catch (InterruptedException e) {
      stopSignal.countDown();
    }
  }

  @Override
  public void close() {
    stopSignal.countDown();
    try {
      thread.join(Duration.ofSeconds(10).toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
