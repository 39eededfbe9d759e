package io.waybill.broker.send;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.waybill.wire.throttle.SendPacer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.spi.core.protocol.AbstractRemotingConnection;
import org.jspecify.annotations.Nullable;

/**
 * Stops reading from one STOMP connection until its last send's reservation is due. Its state is
 * confined to the channel's event loop.
 */
final class StompReadThrottle extends ChannelOutboundHandlerAdapter {
  // Artemis has no method that marks a connection as alive.
  private static final VarHandle DATA_RECEIVED = findDataReceivedField();

  private final StompConnection connection;
  private final Channel channel;
  private SendPacer.@Nullable Reservation reservation;

  private StompReadThrottle(StompConnection connection, Channel channel) {
    this.connection = connection;
    this.channel = channel;
  }

  static void pauseReading(
      StompConnection connection, Channel channel, SendPacer.Reservation reservation) {
    channel
        .eventLoop()
        .execute(() -> {
          StompReadThrottle throttle = channel.pipeline().get(StompReadThrottle.class);
          if (throttle == null) {
            throttle = new StompReadThrottle(connection, channel);
            channel.pipeline().addFirst(throttle);
          }
          boolean wasPaused = throttle.reservation != null;
          throttle.reservation = reservation;
          if (!wasPaused) {
            throttle.updateAutoRead();
          }
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task ends itself.
  private void updateAutoRead() {
    long delayNanos =
        reservation == null || !channel.isActive() ? 0 : reservation.getPollDelayNanos();
    // The client's heartbeats are not read during the pause, which must not time it out.
    DATA_RECEIVED.setVolatile(connection, true);
    if (delayNanos > 0) {
      channel.eventLoop().schedule(this::updateAutoRead, delayNanos, TimeUnit.NANOSECONDS);
    } else {
      reservation = null;
    }
    channel.config().setAutoRead(delayNanos == 0);
  }

  // Netty's decoders request more input for an incomplete frame even when autoRead is false.
  @Override
  public void read(ChannelHandlerContext context) {
    if (reservation == null) {
      context.read();
    }
  }

  private static VarHandle findDataReceivedField() {
    try {
      return MethodHandles.privateLookupIn(AbstractRemotingConnection.class, MethodHandles.lookup())
          .findVarHandle(AbstractRemotingConnection.class, "dataReceived", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Unsupported Artemis version: AbstractRemotingConnection has no field dataReceived", e);
    }
  }
}
