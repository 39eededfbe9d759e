package io.waybill.broker.delivery;

import io.waybill.broker.artemis.ForwardingSessionCallback;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.ServerConsumerImpl;
import org.apache.activemq.artemis.spi.core.protocol.SessionCallback;
import org.jspecify.annotations.Nullable;

/**
 * Limits an external consumer to one unacknowledged job, whatever its window size. A core client
 * without a window gets a job whenever it requests one.
 */
final class PrefetchLimiter extends ForwardingSessionCallback {
  /** Notified when the broker takes back a delivery that the client has not acknowledged. */
  interface CancelListener {
    void onCancel(MessageReference reference, boolean connectionLost);
  }

  /** The credit balance of a core client without a window while it waits for a message. */
  private static final int REQUEST_CREDITS = 1;

  private static final long UNUSED_MESSAGE_ID = -1;
  private static final byte HIGHEST_PRIORITY = 9;

  private final ServerSession session;
  private final CancelListener cancelListener;
  private final boolean coreProtocol;
  private volatile boolean ackBatchingDisabled;

  PrefetchLimiter(SessionCallback delegate, ServerSession session, CancelListener cancelListener) {
    super(delegate);
    this.session = session;
    this.cancelListener = cancelListener;
    this.coreProtocol = !StompSubscriptionTracker.isStomp(session);
  }

  @Override
  public boolean hasCredits(ServerConsumer consumer) {
    return (consumer.getMessagesInTransit() == 0 || isRequesting(consumer))
        && super.hasCredits(consumer);
  }

  private boolean isRequesting(ServerConsumer consumer) {
    AtomicInteger credits = getCredits(consumer);
    return coreProtocol && credits != null && credits.get() == REQUEST_CREDITS;
  }

  @Override
  public int sendMessage(MessageReference reference, ServerConsumer consumer, int deliveryCount) {
    // A deliveryCount of 0 marks the answer to a forced delivery, which costs no credit.
    int extraBytes = deliveryCount == 0 ? 0 : disableAckBatching(consumer);
    return extraBytes + super.sendMessage(reference, consumer, deliveryCount);
  }

  @Override
  public int sendLargeMessage(
      MessageReference reference, ServerConsumer consumer, long bodySize, int deliveryCount) {
    return disableAckBatching(consumer)
        + super.sendLargeMessage(reference, consumer, bodySize, deliveryCount);
  }

  /**
   * The core client batches acknowledgements until a commit, so a receiver of several jobs per
   * transaction would block on the limit, and a DUPS_OK client's finished jobs would stay running.
   * It stops batching once it sees a non-default priority (ClientConsumerImpl.ackIndividually).
   * This sends such a message, already expired, so that the client discards it.
   *
   * @return the bytes to deduct from the consumer's credit
   */
  private int disableAckBatching(ServerConsumer consumer) {
    if (!coreProtocol || ackBatchingDisabled) {
      return 0;
    }
    ackBatchingDisabled = true;
    var message = new CoreMessage(UNUSED_MESSAGE_ID, 128);
    message.setAddress(consumer.getQueueAddress()).setPriority(HIGHEST_PRIORITY).setExpiration(1);
    return super.sendMessage(
        MessageReference.Factory.createReference(message, consumer.getQueue()), consumer, 1);
  }

  @Override
  public boolean updateDeliveryCountAfterCancel(
      ServerConsumer consumer, MessageReference reference, boolean failed) {
    cancelListener.onCancel(reference, failed);
    restoreRequest(consumer);
    return super.updateDeliveryCountAfterCancel(consumer, reference, failed);
  }

  /**
   * A rollback by one listener clears the buffers of its session's other listeners. A client
   * without a window does not request the cleared message again, and would block indefinitely.
   */
  void restoreRequest(ServerConsumer consumer) {
    if (coreProtocol
        && !consumer.isClosed()
        && getCredits(consumer) != null
        && session.getServerConsumers().size() > 1) {
      // The first delivery includes the message of disableAckBatching.
      consumer.receiveCredits(REQUEST_CREDITS * (consumer.getMessagesDelivered() == 1 ? 2 : 1));
    }
  }

  /** Returns null if the client has disabled flow control. */
  private static @Nullable AtomicInteger getCredits(ServerConsumer consumer) {
    return ((ServerConsumerImpl) consumer).getAvailableCredits();
  }
}
