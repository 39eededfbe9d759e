package io.waybill.broker.stomp;

import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/** Distinguishes a STOMP NACK from an ACK, which Artemis treats identically. */
public final class StompNackInterceptor implements StompFrameInterceptor {
  // The broker handles a frame on the same thread that ran the interceptors.
  private static final ThreadLocal<@Nullable String> NACKED_MESSAGE_ID = new ThreadLocal<>();

  @Override
  public boolean intercept(StompFrame frame, RemotingConnection connection) {
    boolean isNack = Stomp.Commands.NACK.equals(frame.getCommand());
    NACKED_MESSAGE_ID.set(isNack ? getAckId(frame) : null);
    return true;
  }

  public boolean isNackInProgress(ServerConsumer consumer) {
    return belongsTo(NACKED_MESSAGE_ID.get(), consumer);
  }

  public static @Nullable String getAckId(StompFrame frame) {
    return frame.getHeadersMap().getOrDefault("id", frame.getHeader("message-id"));
  }

  /** {@code ackId} has the form {@code CONSUMER,MESSAGE}. */
  public static boolean belongsTo(@Nullable String ackId, ServerConsumer consumer) {
    return ackId != null && ackId.startsWith(consumer.getID() + ",");
  }
}
