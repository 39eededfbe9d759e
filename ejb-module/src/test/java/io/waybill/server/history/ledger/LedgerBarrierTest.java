package io.waybill.server.history.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.WaybillException;
import io.waybill.wire.message.JobIdGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LedgerBarrierTest {
  private static final Duration SHORT_TIMEOUT = Duration.ofMillis(1);

  private final LedgerBarrier barrier = new LedgerBarrier();
  private final List<String> sentTokens = new ArrayList<>();
  private final List<String> broadcastTokens = new ArrayList<>();
  private Consumer<String> markerHandler = barrier::onMarkerWritten;
  private boolean consumerFailed;

  @BeforeEach
  @SuppressWarnings("UnnecessaryAssignment") // No container injects the channel in a unit test.
  void connectChannel() {
    barrier.markerChannel =
        new FlushMarkerChannel() {
          @Override
          public boolean hasConsumerError() {
            return consumerFailed;
          }

          @Override
          public void sendMarker(String token) {
            sentTokens.add(token);
            markerHandler.accept(token);
          }

          @Override
          public void sendDirectMarker(String token) {
            barrier.onMarkerWritten(token);
          }

          @Override
          public void broadcastMarkerWritten(String token) {
            broadcastTokens.add(token);
          }
        };
  }

  @Test
  void jobFlushBypassesABlockedIntake() {
    markerHandler = _ -> {};
    assertThat(barrier.tryFlushRecordedJob(JobIdGenerator.nextId(), Duration.ofSeconds(30)))
        .isTrue();
  }

  @Test
  void localWriterCompletesTheFlushWithoutBroadcast() {
    assertThat(barrier.tryFlush(SHORT_TIMEOUT)).isTrue();
    assertThat(broadcastTokens).isEmpty();
  }

  @Test
  void markerOfAnotherNodeIsBroadcastAndCompletesNoLocalFlush() {
    markerHandler = _ -> barrier.onMarkerWritten("remote-token");
    assertThat(barrier.tryFlush(SHORT_TIMEOUT)).isFalse();
    assertThat(broadcastTokens).containsExactly("remote-token");
  }

  @Test
  void broadcastFromAnotherNodeCompletesABlockedFlush() {
    markerHandler = token -> Thread.startVirtualThread(() -> barrier.completeFlush(token));
    assertThat(barrier.tryFlush(Duration.ofSeconds(30))).isTrue();
  }

  @Test
  void timedOutFlushIsRemoved() {
    markerHandler = _ -> {};
    assertThat(barrier.tryFlush(SHORT_TIMEOUT)).isFalse();
    assertThat(barrier.completeFlush(sentTokens.getFirst())).isFalse();
  }

  @Test
  void flushIsRemovedIfTheSendFails() {
    markerHandler =
        _ -> {
          throw new IllegalStateException("Connection closed");
        };
    assertThatThrownBy(barrier::flushOrThrow).hasMessage("Connection closed");
    assertThat(barrier.completeFlush(sentTokens.getFirst())).isFalse();
  }

  @Test
  void consumerErrorFailsTheFlushWithoutSendingAMarker() {
    consumerFailed = true;
    assertThat(barrier.flushBestEffort()).isFalse();
    assertThatThrownBy(barrier::flushOrThrow)
        .isInstanceOf(WaybillException.class)
        .hasMessage("Ledger flush did not complete within 5000 ms; retry the request");
    assertThat(sentTokens).isEmpty();
  }

  @Test
  void bestEffortFlushRunsOncePerScope() {
    for (int scopeCount = 1; scopeCount <= 2; scopeCount++) {
      FlushOnceScope.runInScope(() -> {
        assertThat(barrier.flushBestEffort()).isTrue();
        assertThat(barrier.flushBestEffort()).isFalse();
      });
      assertThat(sentTokens).hasSize(scopeCount);
    }
  }

  @Test
  void bestEffortFlushAlwaysRunsOutsideAScope() {
    assertThat(barrier.flushBestEffort()).isTrue();
    assertThat(barrier.flushBestEffort()).isTrue();
    assertThat(sentTokens).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void scopeDoesNotAffectAFlushWithTheBestEffortTimeout() {
    Duration timeout = Duration.ofMillis(150);
    FlushOnceScope.runInScope(() -> {
      assertThat(barrier.tryFlush(timeout)).isTrue();
      assertThat(barrier.flushBestEffort()).isTrue();
      assertThat(barrier.tryFlush(timeout)).isTrue();
    });
    assertThat(sentTokens).hasSize(3);
  }
}
