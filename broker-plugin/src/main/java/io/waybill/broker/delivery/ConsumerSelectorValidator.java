package io.waybill.broker.delivery;

import io.waybill.WaybillException;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.security.ReplyAddressAuthorizer;
import io.waybill.broker.stomp.StompErrors;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BrokerErrorCodec;
import io.waybill.wire.selector.SelectorValidator;
import io.waybill.wire.selector.TokenizedSelector;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQInvalidFilterExpressionException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp.Headers.Subscribe;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/** Validates the selectors of JMS and STOMP clients. Skips other applications' addresses. */
public final class ConsumerSelectorValidator implements StompFrameInterceptor {
  /** Also translates JMS header names, which Artemis does only in its JMS client. */
  @Override
  public boolean intercept(StompFrame frame, RemotingConnection connection) {
    String selector = frame.getHeader(Subscribe.SELECTOR);
    if (selector == null
        || !Stomp.Commands.SUBSCRIBE.equals(frame.getCommand())
        || !(connection instanceof StompConnection stomp && stomp.isValid())
        || !isWaybillConsumer(
            String.valueOf(frame.getHeader(Subscribe.DESTINATION)),
            String.valueOf(stomp.getLogin()))) {
      return true;
    }
    try {
      SelectorValidator.validateSelector(selector);
    } catch (WaybillException e) {
      StompErrors.rejectFrame(stomp, frame, BrokerErrorCodec.encodeError(e));
      return false;
    }
    frame.getHeadersMap().put(Subscribe.SELECTOR, TokenizedSelector.toCoreFilter(selector));
    return true;
  }

  /** Closes a core consumer whose selector is rejected. */
  public static void validateConsumer(ServerConsumer consumer, ServerSession session)
      throws Exception {
    if (consumer.getFilter() != null
        && !StompSubscriptionTracker.isStomp(session)
        && isWaybillConsumer(
            consumer.getQueueAddress().toString(), SessionClassifier.getUserName(session))) {
      try {
        validateFilter(consumer.getFilter().getFilterString().toString());
      } catch (ActiveMQException e) {
        consumer.close(false);
        throw e;
      }
    }
  }

  /** A topic subscriber's selector is the filter of the queue that its client creates. */
  public static void validateQueue(QueueConfiguration queue) throws ActiveMQException {
    String address = String.valueOf(queue.getAddress());
    // QueueRegistry validates its own subscriptions, and must be able to declare any stored one.
    if (queue.getFilterString() != null
        && address.startsWith(Addresses.TOPIC_PREFIX)
        && Addresses.isAdopted(Addresses.toQueueName(address, queue.getName().toString()))) {
      validateFilter(queue.getFilterString().toString());
    }
  }

  private static boolean isWaybillConsumer(String address, String login) {
    return Addresses.isJobAddress(address) || ReplyAddressAuthorizer.isWaybillUser(login);
  }

  private static void validateFilter(String filter) throws ActiveMQException {
    try {
      SelectorValidator.validateClientFilter(filter);
    } catch (WaybillException e) {
      throw new ActiveMQInvalidFilterExpressionException(BrokerErrorCodec.encodeError(e));
    }
  }
}
