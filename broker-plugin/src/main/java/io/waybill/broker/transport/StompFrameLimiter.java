package io.waybill.broker.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.util.ReferenceCountUtil;
import io.waybill.Limits;
import io.waybill.broker.stomp.StompErrors;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompDecoder;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Limits the size of one connection's STOMP frames, which Artemis buffers on the heap without a
 * limit.
 */
public final class StompFrameLimiter extends ChannelInboundHandlerAdapter {
  private static final int MEGABYTE = 1 << 20;
  // The broker holds several copies of a body between the frame and the journal.
  private static final long MAX_BODY_BYTES =
      Math.min(Limits.BODY_BYTES, Runtime.getRuntime().maxMemory() / 16 / MEGABYTE * MEGABYTE);
  private static final long MAX_FRAME_BYTES = MAX_BODY_BYTES + MEGABYTE;
  private static final String TOO_LARGE_MESSAGE =
      "The body is larger than %d MiB; over STOMP the limit is %d MiB or a sixteenth of the broker's heap"
          .formatted(MAX_BODY_BYTES >> 20, Limits.BODY_BYTES >> 20);
  private static final int CLOSE_DELAY_SECONDS = 2;
  private static final int INITIAL_BUFFER_BYTES = 1024;

  /** Checks each complete frame. */
  public static final class FrameInterceptor implements StompFrameInterceptor {
    @Override
    public boolean intercept(StompFrame frame, RemotingConnection connection) {
      StompFrameLimiter limiter = getPipeline(connection).get(StompFrameLimiter.class);
      // A connection that has just closed has no handlers left.
      return limiter != null && limiter.acceptFrame(frame);
    }
  }

  private final StompConnection connection;
  private final ReceiveThrottle throttle;
  private long pendingFrameBytes;
  private boolean loggedIn;
  private boolean rejected;

  private StompFrameLimiter(StompConnection connection, FrameLimits limits) {
    this.connection = connection;
    this.throttle =
        limits.addThrottle(
            getPipeline(connection).channel(),
            MAX_FRAME_BYTES,
            TOO_LARGE_MESSAGE,
            this::rejectConnection);
  }

  static void installOn(StompConnection connection, FrameLimits limits) {
    // Insert just before Artemis's own handler, where TLS and WebSocket framing have been removed.
    getPipeline(connection)
        .addBefore("handler", "waybill-frame-limit", new StompFrameLimiter(connection, limits));
  }

  private static ChannelPipeline getPipeline(RemotingConnection connection) {
    return ((NettyConnection) connection.getTransportConnection()).getChannel().pipeline();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    if (rejected) {
      ReferenceCountUtil.release(bytes);
      return;
    }
    pendingFrameBytes += ((ByteBuf) bytes).readableBytes();
    context.fireChannelRead(bytes);
    if (!loggedIn && connection.isValid()) {
      loggedIn = true;
      removeWebSocketFrameLimit(context.pipeline());
    }
    StompDecoder decoder = connection.getFrameHandler().getDecoder();
    if (loggedIn && hasOnlyHeartBeats(decoder)) {
      // Artemis keeps them until the next frame, which an idle consumer never sends.
      decoder.data = 0;
      pendingFrameBytes = 0;
      throttle.markFrameComplete();
    } else if (!loggedIn && pendingFrameBytes > Limits.HEADER_BYTES) {
      rejectConnection(
          "Before the login, a frame has a limit of %d KiB".formatted(Limits.HEADER_BYTES >> 10));
    } else if (pendingFrameBytes > ReceiveThrottle.UNMETERED_BYTES
        && decoder.workingBuffer.length - decoder.data < ReceiveThrottle.UNMETERED_BYTES) {
      // Grow the buffer geometrically; Artemis would copy the whole frame for each chunk.
      long size = Math.min(2L * decoder.data, MAX_FRAME_BYTES + MEGABYTE);
      if (size > decoder.workingBuffer.length) {
        decoder.resizeWorking((int) size);
      }
    }
  }

  private static boolean hasOnlyHeartBeats(StompDecoder decoder) {
    for (int index = 0; index < decoder.data; index++) {
      if (decoder.workingBuffer[index] != '\n' && decoder.workingBuffer[index] != '\r') {
        return false;
      }
    }
    return true;
  }

  // Artemis's decoder closes the connection at 64 KiB without an ERROR frame. The throttle
  // precedes the decoder, and applies the same limit as over TCP.
  private static void removeWebSocketFrameLimit(ChannelPipeline pipeline) {
    if (pipeline.get("wsdecoder") instanceof WebSocket13FrameDecoder decoder) {
      pipeline.replace(
          decoder,
          "wsdecoder",
          new WebSocket13FrameDecoder(
              /* expectMaskedFrames= */ true, /* allowExtensions= */ true, Integer.MAX_VALUE));
    }
  }

  // Artemis keeps a connection's buffer at the size of its largest frame.
  private void shrinkDecoderBuffer() {
    StompDecoder decoder = connection.getFrameHandler().getDecoder();
    if (decoder.workingBuffer.length
        > Math.max(ReceiveThrottle.UNMETERED_BYTES, 2L * decoder.data)) {
      decoder.workingBuffer =
          Arrays.copyOf(decoder.workingBuffer, decoder.data + INITIAL_BUFFER_BYTES);
    }
  }

  private boolean acceptFrame(StompFrame frame) {
    pendingFrameBytes = 0;
    throttle.markFrameComplete();
    shrinkDecoderBuffer();
    byte[] body = frame.getBodyAsBytes();
    if (body != null && body.length > MAX_BODY_BYTES) {
      rejectConnection(TOO_LARGE_MESSAGE);
    }
    return !rejected;
  }

  // Closing immediately, with unread bytes, would reset the connection and lose the error frame.
  @SuppressWarnings("FutureReturnValueIgnored")
  private void rejectConnection(String reason) {
    if (rejected) {
      return;
    }
    rejected = true;
    connection.sendFrame(StompErrors.createFrame(connection, reason), null);
    ChannelPipeline pipeline = getPipeline(connection);
    pipeline
        .channel()
        .eventLoop()
        .schedule(() -> pipeline.close(), CLOSE_DELAY_SECONDS, TimeUnit.SECONDS);
  }
}
