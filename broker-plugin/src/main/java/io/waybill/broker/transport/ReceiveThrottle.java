package io.waybill.broker.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Charges one connection's incomplete frame to the {@link ReceiveBudget}, and stops reading from
 * the socket while that is exhausted. Its state is confined to the channel's event loop.
 */
final class ReceiveThrottle extends ChannelDuplexHandler implements ReceiveBudget.Receiver {
  /** Smaller frames never wait. These include the chunks of a core client's large message. */
  static final int UNMETERED_BYTES = 256 << 10;

  private static final String HANDLER_NAME = "waybill-receive-throttle";

  private final Channel channel;
  private final ReceiveBudget budget;
  private final long maxFrameBytes;
  private final String frameSizeError;
  private final Duration idleTimeout;
  private final Consumer<String> errorHandler;
  private long frameBytes;
  private long lastReadNanos;
  private boolean paused;
  private boolean rejected;
  // Non-null while this connection holds a reservation.
  private @Nullable Future<?> idleCheck;

  /** {@code errorHandler} receives the reason for a rejection, and must close the connection. */
  ReceiveThrottle(
      Channel channel,
      ReceiveBudget budget,
      long maxFrameBytes,
      String frameSizeError,
      Duration idleTimeout,
      Consumer<String> errorHandler) {
    this.channel = channel;
    this.budget = budget;
    this.maxFrameBytes = maxFrameBytes;
    this.frameSizeError = frameSizeError;
    this.idleTimeout = idleTimeout;
    this.errorHandler = errorHandler;
  }

  /** Inserts this handler after TLS, and before every decoder that buffers a whole frame. */
  void addToPipeline() {
    ChannelPipeline pipeline = channel.pipeline();
    if (pipeline.get("ssl") == null) {
      pipeline.addFirst(HANDLER_NAME, this);
    } else {
      pipeline.addAfter("ssl", HANDLER_NAME, this);
    }
  }

  /** The reservation is released after the current read, when the frame has been processed. */
  void markFrameComplete() {
    frameBytes = 0;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (rejected) {
      ReferenceCountUtil.release(message);
      return;
    }
    frameBytes += message instanceof ByteBuf bytes ? bytes.readableBytes() : 0;
    context.fireChannelRead(message);
    if (frameBytes <= UNMETERED_BYTES || !channel.isActive()) {
      releaseReservation();
    } else if (frameBytes > maxFrameBytes) {
      rejectFrame(frameSizeError);
    } else {
      extendReservation();
    }
  }

  private void extendReservation() {
    lastReadNanos = System.nanoTime();
    if (idleCheck == null) {
      idleCheck =
          channel.eventLoop().scheduleWithFixedDelay(this::checkIdleTime, 1, 1, TimeUnit.SECONDS);
    }
    if (!budget.reserveBytes(this, frameBytes)) {
      setPaused(true);
    }
  }

  private void releaseReservation() {
    if (idleCheck != null) {
      idleCheck.cancel(false);
      idleCheck = null;
      budget.releaseBytes(this);
    }
  }

  // A client that stops in the middle of a frame would otherwise block all other large frames.
  private void checkIdleTime() {
    if (!paused && !rejected && System.nanoTime() - lastReadNanos > idleTimeout.toNanos()) {
      rejectFrame(
          "The frame is incomplete after %d bytes, and no data arrived for %d s"
              .formatted(frameBytes, idleTimeout.toSeconds()));
    }
  }

  private void rejectFrame(String reason) {
    rejected = true;
    errorHandler.accept(reason);
  }

  @Override
  public void resumeReading() {
    channel.eventLoop().execute(() -> setPaused(false));
  }

  private void setPaused(boolean paused) {
    this.paused = paused;
    lastReadNanos = System.nanoTime();
    channel.config().setAutoRead(!paused);
  }

  // Netty's decoders request more input for an incomplete frame even when autoRead is false.
  @Override
  public void read(ChannelHandlerContext context) {
    if (!paused) {
      context.read();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    context.fireChannelInactive();
    releaseReservation();
  }
}
