package io.waybill.broker.artemis;

import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.spi.core.protocol.SessionCallback;
import org.apache.activemq.artemis.spi.core.remoting.ReadyListener;

/** Base class for decorators of a consumer's protocol callback. */
public abstract class ForwardingSessionCallback implements SessionCallback {
  private final SessionCallback delegate;

  protected ForwardingSessionCallback(SessionCallback delegate) {
    this.delegate = delegate;
  }

  @Override
  public boolean supportsDirectDelivery() {
    return delegate.supportsDirectDelivery();
  }

  @Override
  public boolean hasCredits(ServerConsumer consumer) {
    return delegate.hasCredits(consumer);
  }

  @Override
  public boolean hasCredits(ServerConsumer consumer, MessageReference reference) {
    return delegate.hasCredits(consumer, reference);
  }

  @Override
  public void afterDelivery() throws Exception {
    delegate.afterDelivery();
  }

  @Override
  public boolean updateDeliveryCountAfterCancel(
      ServerConsumer consumer, MessageReference reference, boolean failed) {
    return delegate.updateDeliveryCountAfterCancel(consumer, reference, failed);
  }

  @Override
  public void sendProducerCreditsMessage(int credits, SimpleString address) {
    delegate.sendProducerCreditsMessage(credits, address);
  }

  @Override
  public void sendProducerCreditsFailMessage(int credits, SimpleString address) {
    delegate.sendProducerCreditsFailMessage(credits, address);
  }

  @Override
  public int sendMessage(MessageReference reference, ServerConsumer consumer, int deliveryCount) {
    return delegate.sendMessage(reference, consumer, deliveryCount);
  }

  @Override
  public int sendLargeMessage(
      MessageReference reference, ServerConsumer consumer, long bodySize, int deliveryCount) {
    return delegate.sendLargeMessage(reference, consumer, bodySize, deliveryCount);
  }

  @Override
  public int sendLargeMessageContinuation(
      ServerConsumer consumer, byte[] body, boolean continues, boolean requiresResponse) {
    return delegate.sendLargeMessageContinuation(consumer, body, continues, requiresResponse);
  }

  @Override
  public void closed() {
    delegate.closed();
  }

  @Override
  public void disconnect(ServerConsumer consumer, String errorMessage) {
    delegate.disconnect(consumer, errorMessage);
  }

  @Override
  public boolean isWritable(ReadyListener listener, Object protocolContext) {
    return delegate.isWritable(listener, protocolContext);
  }

  @Override
  public void browserFinished(ServerConsumer consumer) {
    delegate.browserFinished(consumer);
  }
}
