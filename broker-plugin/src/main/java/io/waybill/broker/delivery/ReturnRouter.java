package io.waybill.broker.delivery;

import io.waybill.broker.artemis.AddressConfigurer;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.ReturnReason;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.postoffice.PostOffice;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/** Routes jobs to the returns queue, where the application chooses their transition. */
public final class ReturnRouter {
  private static final ThreadLocal<@Nullable Long> LAST_MOVED_MESSAGE_ID = new ThreadLocal<>();

  private final ActiveMQServer server;

  public ReturnRouter(ActiveMQServer server) {
    this.server = server;
  }

  void returnNackedJob(
      MessageReference reference, String consumer, int attempt, @Nullable Transaction transaction)
      throws Exception {
    Message copy = reference.getMessage().copy(server.getStorageManager().generateID());
    copy.referenceOriginalMessage(reference.getMessage(), reference.getQueue().getName());
    copy.putStringProperty(InternalProperties.CONSUMER, consumer)
        .putIntProperty(InternalProperties.ATTEMPT, attempt);
    copy.setAddress(Addresses.RETURNS).setRoutingType(null);
    server.getPostOffice().route(copy, transaction, false);
  }

  /**
   * Routes a requeued job that matched no queue: its subscription's selector has changed since it
   * was published, or its queue was deleted.
   */
  public void routeUnmatchedJob(Message message, Transaction transaction) throws Exception {
    SimpleString name = CompositeAddress.extractQueueName(message.getAddressSimpleString());
    Message copy = message.copy(server.getStorageManager().generateID());
    Queue queue = server.locateQueue(name);
    if (queue == null || !queue.isEnabled()) {
      copy.referenceOriginalMessage(message, name);
      copy.putStringProperty(InternalProperties.RETURNED, ReturnReason.QUEUE_DELETED.name());
      server.getPostOffice().route(copy.setAddress(Addresses.RETURNS), transaction, false);
    } else {
      PostOffice postOffice = server.getPostOffice();
      postOffice.route(
          copy, new RoutingContextImpl(transaction), false, false, postOffice.getBinding(name));
    }
  }

  /** Tells the application that every delivery from before this broker start has ended. */
  public void sendStartNotice(AddressConfigurer addressConfigurer) throws Exception {
    var notice = new CoreMessage(server.getStorageManager().generateID(), 128);
    notice.putLongProperty(InternalProperties.BROKER_STARTED_AT, HybridClock.nextTimestamp());
    notice
        .setDurable(true)
        .setAddress(addressConfigurer.getOrCreateQueue(Addresses.RETURNS).getAddress());
    server.getPostOffice().route(notice, false);
  }

  public void setReturnReason(Message message) {
    if (!message.containsProperty(Message.HDR_ORIG_MESSAGE_ID)) {
      return;
    }
    ReturnReason reason = inferReason(message);
    LAST_MOVED_MESSAGE_ID.set(message.getLongProperty(Message.HDR_ORIG_MESSAGE_ID));
    Queue originalQueue =
        server.locateQueue(message.getSimpleStringProperty(Message.HDR_ORIGINAL_QUEUE));
    if (originalQueue != null
        && originalQueue.isDurable()
        && !message.containsProperty(InternalProperties.RETURNED)) {
      message.putStringProperty(InternalProperties.RETURNED, reason.name());
    }
    suspendDelayAndExpiry(message);
    message.reencode();
  }

  private static ReturnReason inferReason(Message message) {
    if (message.containsProperty(InternalProperties.CONSUMER)) {
      return ReturnReason.REFUSED;
    }
    return message.containsProperty(Message.HDR_ACTUAL_EXPIRY_TIME)
        ? ReturnReason.EXPIRED
        : ReturnReason.UNDELIVERED;
  }

  /** Whether this thread has just put a copy of the message in the returns queue. */
  boolean wasJustReturned(Message message) {
    return Long.valueOf(message.getMessageID()).equals(LAST_MOVED_MESSAGE_ID.get());
  }

  /** Stops an internal queue from delaying or expiring a job that passes through it. */
  public static void suspendDelayAndExpiry(Message message) {
    if (message.removeProperty(Message.HDR_SCHEDULED_DELIVERY_TIME) instanceof Number dueAt) {
      message.putLongProperty(InternalProperties.DUE, dueAt.longValue());
    }
    message.setExpiration(0);
  }
}
