package io.waybill.broker.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.waybill.Limits;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/** Bounds the memory of frames being received, for each connection and for all together. */
public final class FrameLimits {
  private static final int MEGABYTE = 1 << 20;
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);
  private static final String CORE_DECODER = "activemq-decoder";
  // A core text message takes two bytes per character.
  private static final long MAX_PACKET_BYTES =
      Math.min(2 * Limits.BODY_BYTES, HEAP_BYTES / 8) + MEGABYTE;
  private static final String PACKET_SIZE_ERROR =
      "A core packet exceeds %d MiB; reduce the client's minLargeMessageSize"
          .formatted(MAX_PACKET_BYTES / MEGABYTE);

  // The broker copies a body up to nine times between the socket and the journal.
  private final ReceiveBudget budget = new ReceiveBudget(HEAP_BYTES / 64);

  public void addHandlers(RemotingConnection connection) {
    if (!(connection.getTransportConnection() instanceof NettyConnection transport)) {
      return;
    }
    Channel channel = transport.getChannel();
    if (connection instanceof StompConnection stomp) {
      StompFrameLimiter.installOn(stomp, this);
    } else if (channel.pipeline().get(CORE_DECODER) != null) {
      addCoreHandlers(connection, channel);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The event loop must not wait for the close.
  private void addCoreHandlers(RemotingConnection connection, Channel channel) {
    ReceiveThrottle throttle =
        addThrottle(
            channel,
            MAX_PACKET_BYTES,
            PACKET_SIZE_ERROR,
            reason -> connection.asyncFail(new ActiveMQException(reason)));
    channel
        .pipeline()
        .addAfter(
            CORE_DECODER,
            "waybill-packet-boundary",
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object packet) {
                throttle.markFrameComplete();
                context.fireChannelRead(packet);
              }
            });
  }

  ReceiveThrottle addThrottle(
      Channel channel, long maxFrameBytes, String frameSizeError, Consumer<String> errorHandler) {
    var throttle =
        new ReceiveThrottle(
            channel, budget, maxFrameBytes, frameSizeError, IDLE_TIMEOUT, errorHandler);
    throttle.addToPipeline();
    return throttle;
  }
}
