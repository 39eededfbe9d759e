package io.waybill.broker.address;

import io.waybill.WaybillException;
import io.waybill.broker.artemis.SessionChannel;
import io.waybill.broker.security.BrokerAuthorizer;
import io.waybill.broker.security.QueueVisibility;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BrokerErrorCodec;
import java.util.Optional;
import org.apache.activemq.artemis.api.core.ActiveMQAddressDoesNotExistException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQInternalErrorException;
import org.apache.activemq.artemis.api.core.ActiveMQNonExistentQueueException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.PacketImpl;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.CreateQueueMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.CreateSharedQueueMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionBindingQueryMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionCreateConsumerMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionDeleteQueueMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionQueueQueryMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionSendLargeMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionSendMessage;
import org.apache.activemq.artemis.core.server.ActiveMQMessageBundle;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/**
 * Normalizes and validates the addresses in core protocol requests. A plugin hook is too late for
 * that: the JMS client decides from its queries which queue to use, and creates a missing one.
 */
public final class CoreAddressInterceptor implements Interceptor {
  private static final SimpleString QUEUE_PREFIX = SimpleString.of(Addresses.QUEUE_PREFIX);

  private final ActiveMQServer server;
  private final AddressValidator validator;
  private final QueueQueryResponder responder;

  public CoreAddressInterceptor(ActiveMQServer server, AddressValidator validator) {
    this.server = server;
    this.validator = validator;
    this.responder = new QueueQueryResponder(server);
  }

  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    switch (packet) {
      case SessionSendMessage send -> normalizeAddress(send.getMessage());
      case SessionSendLargeMessage send -> normalizeAddress(send.getLargeMessage());
      case SessionQueueQueryMessage _,
          SessionBindingQueryMessage _,
          SessionCreateConsumerMessage _,
          SessionDeleteQueueMessage _,
          CreateQueueMessage _,
          CreateSharedQueueMessage _ -> {
        SessionChannel channel = SessionChannel.findClientChannel(packet, connection);
        return channel == null || interceptRequest(packet, channel);
      }
      default -> {}
    }
    return true;
  }

  private static void normalizeAddress(Message message) {
    SimpleString address = message.getAddressSimpleString();
    if (address != null && !address.startsWith(QUEUE_PREFIX)) {
      message.setAddress(removeClientPrefix(address));
    }
  }

  private static SimpleString removeClientPrefix(SimpleString address) {
    String normalized = Addresses.removeClientPrefix(address.toString());
    return normalized.length() == address.length() ? address : SimpleString.of(normalized);
  }

  /** Returns whether the broker is to process the request. */
  private boolean interceptRequest(Packet request, SessionChannel channel) {
    try {
      Packet response = processRequest(request, channel);
      if (response == null) {
        return true;
      }
      channel.sendResponse(request, response);
    } catch (ActiveMQException e) {
      channel.sendException(request, e);
    } catch (WaybillException e) {
      channel.sendException(
          request,
          e.reason() == WaybillException.Reason.FORBIDDEN
              ? new ActiveMQSecurityException(BrokerErrorCodec.encodeError(e))
              : new ActiveMQNonExistentQueueException(BrokerErrorCodec.encodeError(e)));
    } catch (Exception e) {
      channel.sendException(
          request, new ActiveMQInternalErrorException(BrokerErrorCodec.encodeError(e)));
    }
    return false;
  }

  private @Nullable Packet processRequest(Packet request, SessionChannel channel) throws Exception {
    ServerSession session = channel.getSession();
    switch (request) {
      case SessionQueueQueryMessage query -> {
        String name = resolveQueueName(query.getQueueName());
        // Any other name may be a durable subscription's, or one that the client tries first.
        if (Addresses.isJobAddress(name) && !isStrayAlias(query.getQueueName())) {
          validator.validateAddress(session, name);
        }
        if (channel.channel().supports(PacketImpl.SESS_QUEUEQUERY_RESP_V3)) {
          return responder.createQueueResponse(session, name);
        }
        rejectHiddenQueue(session, name);
      }
      case SessionBindingQueryMessage query -> {
        String address = query.getAddress().toString();
        if (!isStrayQueueName(address)) {
          validateQueriedAddress(session, address);
        }
        if (channel.channel().supports(PacketImpl.SESS_BINDINGQUERY_RESP_V5)) {
          return responder.createAddressResponse(
              session, address, resolveQueueName(query.getAddress()));
        }
      }
      case SessionCreateConsumerMessage consumer -> {
        consumer.setQueueName(SimpleString.of(resolveQueueName(consumer.getQueueName())));
        validateConsumedQueue(session, consumer.getQueueName().toString());
      }
      case SessionDeleteQueueMessage deletion ->
          rejectHiddenQueue(session, deletion.getQueueName().toString());
      case CreateQueueMessage queue ->
          queue.setAddress(resolveBoundAddress(session, queue.getAddress()));
      case CreateSharedQueueMessage queue ->
          queue.setAddress(resolveBoundAddress(session, queue.getAddress()));
      default -> {}
    }
    return null;
  }

  private String resolveQueueName(SimpleString requestedName) {
    String name = requestedName.toString();
    return isStrayQueueName(name) ? name : Addresses.removeClientPrefix(name);
  }

  /** Whether the name is {@code NAME::NAME} of an existing queue, which is how to drain a stray. */
  private boolean isStrayQueueName(String name) {
    String address = Addresses.stripQueueName(name);
    return name.equals(CompositeAddress.toFullyQualified(address, address))
        && !Addresses.isJobAddress(address)
        && server.locateQueue(address) != null;
  }

  /** The client queries a stray queue by its own name before it consumes {@code NAME::NAME}. */
  private boolean isStrayAlias(SimpleString name) {
    return !Addresses.isJobAddress(name.toString()) && server.locateQueue(name) != null;
  }

  private void validateQueriedAddress(ServerSession session, String requestedAddress)
      throws ActiveMQException {
    String address = Addresses.removeClientPrefix(requestedAddress);
    try {
      validator.validateAddress(session, address);
    } catch (WaybillException e) {
      if (e.reason() == WaybillException.Reason.FORBIDDEN) {
        throw e;
      }
      Optional<String> suggestion = validator.suggestAddress(session, address);
      // The response reports a missing job address, and createTopic retries with the JMS prefix.
      boolean isAnsweredNormally =
          suggestion.isEmpty()
              ? Addresses.isJobAddress(requestedAddress)
              : suggestion.get().equals("jms.topic." + requestedAddress);
      if (!isAnsweredNormally) {
        // createConsumer would replace the message of an ActiveMQNonExistentQueueException.
        throw new ActiveMQAddressDoesNotExistException(BrokerErrorCodec.encodeError(e));
      }
    }
  }

  private void validateConsumedQueue(ServerSession session, String name) throws ActiveMQException {
    rejectHiddenQueue(session, name);
    Queue queue = server.locateQueue(CompositeAddress.extractQueueName(name));
    if (queue != null
        && !Addresses.isJobAddress(queue.getAddress().toString())
        && !isStrayQueueName(name)) {
      validator.validateAddress(session, queue.getAddress().toString());
    }
  }

  /** Throws what the broker throws for a missing queue. */
  private void rejectHiddenQueue(ServerSession session, String name) throws ActiveMQException {
    QueueVisibility visibility = AddressValidator.getVisibility(session);
    if (Addresses.isJobAddress(name)) {
      visibility.requireAccess(name);
    }
    Queue queue = server.locateQueue(CompositeAddress.extractQueueName(name));
    if (queue != null && !visibility.canSeeQueue(queue)) {
      throw ActiveMQMessageBundle.BUNDLE.noSuchQueue(SimpleString.of(name));
    }
  }

  private @Nullable SimpleString resolveBoundAddress(
      ServerSession session, @Nullable SimpleString requestedAddress) {
    if (requestedAddress == null) {
      return null;
    }
    SimpleString address = removeClientPrefix(requestedAddress);
    // BrokerAuthorizer decides on wildcards and on the rights to create a queue.
    if (!BrokerAuthorizer.isWildcard(address.toString())) {
      validator.validateAddress(session, address.toString());
    }
    return address;
  }
}
