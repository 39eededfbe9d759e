package io.waybill.broker.stomp;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import io.waybill.broker.address.AddressValidator;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BrokerErrorCodec;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.ActiveMQInternalErrorException;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/**
 * Normalizes and validates the destination of SEND and SUBSCRIBE frames.
 *
 * <p>Artemis stops reading the buffered frames when an interceptor drops one. So a rejected frame
 * gets a destination that cannot exist, and the resulting ERROR frame is replaced.
 */
public final class StompAddressInterceptor {
  private static final String REJECTED_PREFIX = Addresses.INTERNAL_PREFIX + "rejected.";
  private static final String DISCARDED_REPLIES = Addresses.REPLY_PREFIX + "discarded";
  private static final String MISSING_DESTINATION = "AMQ339001";
  private static final int MAX_PENDING_ERRORS = 1000;

  private static final class PendingErrors {
    final Map<String, String> reasonsByDestination = new HashMap<>();
    int nextIndex;
  }

  private final ActiveMQServer server;
  private final AddressValidator validator;

  // The monitor is a leaf lock. A frame and its ERROR response may use different threads.
  @GuardedBy("this")
  private final Map<RemotingConnection, PendingErrors> pendingErrors = new WeakHashMap<>();

  public StompAddressInterceptor(ActiveMQServer server, AddressValidator validator) {
    this.server = server;
    this.validator = validator;
  }

  /** Interceptors are classes, because Artemis selects them by their generic interface. */
  public final class Incoming implements StompFrameInterceptor {
    @Override
    public boolean intercept(StompFrame frame, RemotingConnection connection)
        throws ActiveMQException {
      String destination = frame.getHeader(Stomp.Headers.Send.DESTINATION);
      if (destination != null
          && (Stomp.Commands.SEND.equals(frame.getCommand())
              || Stomp.Commands.SUBSCRIBE.equals(frame.getCommand()))
          && connection instanceof StompConnection stomp
          && stomp.isValid()) {
        try {
          frame
              .getHeadersMap()
              .put(Stomp.Headers.Send.DESTINATION, resolveDestination(frame, stomp, destination));
        } catch (Exception e) {
          throw new ActiveMQInternalErrorException(BrokerErrorCodec.encodeError(e), e);
        }
      }
      return true;
    }
  }

  public final class Outgoing implements StompFrameInterceptor {
    @Override
    public boolean intercept(StompFrame frame, RemotingConnection connection) {
      if (!Stomp.Responses.ERROR.equals(frame.getCommand())
          || !(connection instanceof StompConnection stomp)) {
        return true;
      }
      String message = String.valueOf(frame.getHeader(Stomp.Headers.Error.MESSAGE));
      String reason =
          message.startsWith(MISSING_DESTINATION)
              ? removeReason(connection, message.substring(message.lastIndexOf(' ') + 1))
              : null;
      if (reason == null) {
        return true;
      }
      // A frame's headers cannot be replaced.
      StompFrame error = stomp.getFrameHandler().createStompFrame(Stomp.Responses.ERROR);
      error.addHeader(Stomp.Headers.Error.MESSAGE, reason.replaceAll("\\R", " "));
      String receiptId = frame.getHeader(Stomp.Headers.Response.RECEIPT_ID);
      if (receiptId != null) {
        error.addHeader(Stomp.Headers.Response.RECEIPT_ID, receiptId);
      }
      error.addHeader(Stomp.Headers.CONTENT_TYPE, "text/plain;charset=utf-8");
      error.setBody(reason);
      stomp.getManager().send(stomp, error);
      return false;
    }
  }

  private String resolveDestination(
      StompFrame frame, StompConnection connection, String destination) throws Exception {
    // A consumer replies to the job's reply-to header, which a JMS caller writes as queue://NAME.
    String address = Addresses.ofReplyTo(destination);
    try {
      if (Stomp.Commands.SEND.equals(frame.getCommand())) {
        StompHeaderNormalizer.normalizeNumericHeaders(frame.getHeadersMap());
        address = redirectLateReply(address);
      }
      validator.validateAddress(connection.getSession().getCoreSession(), address);
      return address;
    } catch (WaybillException e) {
      String reason = BrokerErrorCodec.encodeError(e);
      String transactionId = frame.getHeader(Stomp.Headers.TRANSACTION);
      if (transactionId != null) {
        connection
            .getSession(transactionId)
            .getCoreSession()
            .markTXFailed(new ActiveMQIllegalStateException(reason));
      }
      return addReason(connection, reason);
    }
  }

  /**
   * A server's reply address ends with its process, and the outcome is then in the history. An
   * ERROR would close the consumer's connection before its ACK, and so make it repeat the job.
   */
  private String redirectLateReply(String address) throws Exception {
    if (!address.startsWith(Addresses.REPLY_PREFIX)
        || server.getAddressInfo(SimpleString.of(address)) != null) {
      return address;
    }
    server.addAddressInfo(
        new AddressInfo(SimpleString.of(DISCARDED_REPLIES), EnumSet.allOf(RoutingType.class)));
    return DISCARDED_REPLIES;
  }

  private synchronized String addReason(RemotingConnection connection, String reason) {
    PendingErrors errors = pendingErrors.computeIfAbsent(connection, _ -> new PendingErrors());
    String destination = REJECTED_PREFIX + errors.nextIndex;
    errors.nextIndex = (errors.nextIndex + 1) % MAX_PENDING_ERRORS;
    errors.reasonsByDestination.put(destination, reason);
    return destination;
  }

  private synchronized @Nullable String removeReason(
      RemotingConnection connection, String destination) {
    PendingErrors errors = pendingErrors.get(connection);
    return errors == null ? null : errors.reasonsByDestination.remove(destination);
  }
}
