package io.waybill.wire.throttle;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SendPacerTest {
  private static final String FLOOD = Addresses.ofQueue("flood");
  private static final SendIntervals TEN_MILLIS = new SendIntervals(Set.of("flood"), 10_000_000);

  private long nowMillis;
  private final SendPacer pacer =
      new SendPacer(
          new TimeSource() {
            @Override
            public Instant instant() {
              return Instant.ofEpochMilli(nowMillis);
            }

            @Override
            public long nanoTime() {
              return nowMillis * 1_000_000;
            }
          });

  @BeforeEach
  void throttleFlood() {
    pacer.setIntervals(TEN_MILLIS);
  }

  @Test
  void sendWaitsForTheEarlierSendsToItsAddressOnly() {
    assertThat(pacer.reserveSend(FLOOD, 5).getPollDelayNanos()).isZero();
    SendPacer.Reservation second = pacer.reserveSend(FLOOD, 1);
    assertThat(second.getPollDelayNanos()).isEqualTo(50_000_000);
    assertThat(pacer.reserveSend(Addresses.ofQueue("idle"), 1)).isNull();
    nowMillis += 50;
    assertThat(second.getPollDelayNanos()).isZero();
  }

  @Test
  void delayEndsAtItsMaximum() {
    SendPacer.Reservation reservation = reserveBehindLargeSend();
    nowMillis += SendPacer.MAX_DELAY.toMillis() - 1;
    assertThat(reservation.getPollDelayNanos()).isPositive();
    nowMillis++;
    assertThat(reservation.getPollDelayNanos()).isZero();
  }

  @Test
  void delayEndsWhenTheThrottleIsLifted() {
    SendPacer.Reservation reservation = reserveBehindLargeSend();
    pacer.setIntervals(TEN_MILLIS);
    assertThat(reservation.getPollDelayNanos()).isPositive();
    pacer.setIntervals(SendIntervals.NONE);
    assertThat(reservation.getPollDelayNanos()).isZero();
  }

  @Test
  void intervalsOfASilentWriterLapse() {
    nowMillis += 10_001;
    assertThat(pacer.getThrottledQueues()).isEmpty();
  }

  private SendPacer.Reservation reserveBehindLargeSend() {
    pacer.reserveSend(FLOOD, 10_000);
    return pacer.reserveSend(FLOOD, 1);
  }
}
