package io.waybill.broker.delivery;

import io.waybill.broker.artemis.ForwardingSessionCallback;
import io.waybill.wire.message.InternalProperties;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.spi.core.protocol.SessionCallback;

/**
 * Delivers a job to an external consumer without its failure handlers, whose bodies are for other
 * queues. The queued message keeps them.
 */
final class FailureHandlerFilter extends ForwardingSessionCallback {
  private static final SimpleString HANDLERS = SimpleString.of(InternalProperties.FAILURE_HANDLERS);

  FailureHandlerFilter(SessionCallback delegate) {
    super(delegate);
  }

  @Override
  public int sendMessage(MessageReference reference, ServerConsumer consumer, int deliveryCount) {
    Message message = reference.getMessage();
    return super.sendMessage(
        message.containsProperty(HANDLERS) && !message.isLargeMessage()
            ? removeHandlers(message.copy(), consumer)
            : reference,
        consumer,
        deliveryCount);
  }

  /** This sends only the headers; the body follows from the original message. */
  @Override
  public int sendLargeMessage(
      MessageReference reference, ServerConsumer consumer, long bodySize, int deliveryCount) {
    Message message = reference.getMessage();
    if (!message.containsProperty(HANDLERS)) {
      return super.sendLargeMessage(reference, consumer, bodySize, deliveryCount);
    }
    var headers = new CoreMessage(message.getMessageID(), 256);
    headers.moveHeadersAndProperties(message);
    return super.sendLargeMessage(
        removeHandlers(headers, consumer), consumer, bodySize, deliveryCount);
  }

  private static MessageReference removeHandlers(Message copy, ServerConsumer consumer) {
    copy.removeProperty(HANDLERS);
    return MessageReference.Factory.createReference(copy, consumer.getQueue());
  }
}
