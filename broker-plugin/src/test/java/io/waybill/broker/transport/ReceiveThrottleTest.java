package io.waybill.broker.transport;

import static io.waybill.broker.transport.ReceiveThrottle.UNMETERED_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ReceiveThrottleTest {
  private static final int MEGABYTE = 1 << 20;

  private final ReceiveBudget budget = new ReceiveBudget(MEGABYTE);
  private final List<String> errors = new ArrayList<>();

  @Test
  void onlyOneConnectionExceedsTheBudgetAndTheOthersResumeInOrder() {
    EmbeddedChannel first = receiveBytes(2 * MEGABYTE);
    EmbeddedChannel second = receiveBytes(MEGABYTE);
    EmbeddedChannel third = receiveBytes(MEGABYTE);
    assertThat(List.of(first, second, third))
        .map(ReceiveThrottleTest::isReading)
        .containsExactly(true, false, false);

    first.pipeline().get(ReceiveThrottle.class).markFrameComplete();
    first.writeInbound(Unpooled.wrappedBuffer(new byte[1]));
    assertThat(List.of(second, third))
        .map(ReceiveThrottleTest::isReading)
        .containsExactly(true, false);

    second.finishAndReleaseAll();
    assertThat(isReading(third)).isTrue();
  }

  @Test
  void smallFrameIsReadWhileTheBudgetIsExhausted() {
    receiveBytes(2 * MEGABYTE);
    assertThat(isReading(receiveBytes(UNMETERED_BYTES))).isTrue();
  }

  @Test
  void idleTimeoutRejectsAReadingConnectionButNotAPausedOne() {
    for (EmbeddedChannel channel : List.of(receiveBytes(2 * MEGABYTE), receiveBytes(MEGABYTE))) {
      channel.advanceTimeBy(2, TimeUnit.SECONDS);
      channel.runPendingTasks();
    }
    assertThat(errors).singleElement().asString().contains("incomplete after 2097152 bytes");
  }

  @Test
  void oversizedFrameIsRejected() {
    receiveBytes(4 * MEGABYTE + 1);
    assertThat(errors).containsExactly("too large");
  }

  private EmbeddedChannel receiveBytes(int byteCount) {
    var channel = new EmbeddedChannel();
    channel.freezeTime();
    new ReceiveThrottle(channel, budget, 4 * MEGABYTE, "too large", Duration.ZERO, errors::add)
        .addToPipeline();
    channel.writeInbound(Unpooled.wrappedBuffer(new byte[byteCount]));
    return channel;
  }

  private static boolean isReading(EmbeddedChannel channel) {
    channel.runPendingTasks();
    return channel.config().isAutoRead();
  }
}
