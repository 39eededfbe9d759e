package io.waybill.server.runtime.node;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.internal.time.ManualTimeSource;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ChangeTrackerTest {
  private final ManualTimeSource clock = new ManualTimeSource(Instant.EPOCH);
  private final ChangeTracker tracker = new ChangeTracker(clock);

  @Test
  void serverIsIdleTenSecondsAfterStartupOrTheLastChange() {
    assertThat(tracker.isIdle()).isFalse();
    clock.advance(ofSeconds(10));
    assertThat(tracker.isIdle()).isTrue();
    tracker.recordLocalChange();
    clock.advance(ofSeconds(9));
    assertThat(tracker.isIdle()).isFalse();
    clock.advance(ofSeconds(1));
    assertThat(tracker.isIdle()).isTrue();
  }

  @Test
  void onlyTheFirstChangeOfABurstTriggersAnAnnouncement() {
    var announcementCount = new AtomicInteger();
    tracker.setAnnouncer(announcementCount::incrementAndGet);
    clock.advance(ofSeconds(10));
    tracker.recordLocalChange();
    clock.advance(ofSeconds(1));
    tracker.recordLocalChange();
    assertThat(announcementCount).hasValue(1);
    assertThat(tracker.hasRecentLocalChange()).isTrue();
  }

  @Test
  void peerChangeEndsTheIdleStateAndIsNotAnnounced() {
    clock.advance(ofSeconds(10));
    tracker.recordPeerChange();
    assertThat(tracker.isIdle()).isFalse();
    assertThat(tracker.hasRecentLocalChange()).isFalse();
  }
}
