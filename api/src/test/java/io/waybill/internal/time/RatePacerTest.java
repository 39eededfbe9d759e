package io.waybill.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RatePacerTest {
  private final RatePacer pacer = new RatePacer(100, 250, 0);

  @Test
  void permitsAreOneIntervalApart() {
    assertThat(pacer.reservePermits(1, 0)).isZero();
    assertThat(pacer.reservePermits(3, 30)).isEqualTo(70);
    assertThat(pacer.getDelay(30)).isEqualTo(370);
  }

  @Test
  void unusedTimeAccumulatesUpToTheLimit() {
    assertThat(pacer.reservePermits(3, 10_000)).isEqualTo(-250);
    assertThat(pacer.getDelay(10_000)).isEqualTo(50);
  }

  @Test
  void shorterIntervalAppliesAtOnce() {
    pacer.reservePermits(5, 0);

    pacer.setInterval(10, 0);

    assertThat(pacer.getDelay(0)).isEqualTo(10);
  }

  @Test
  void refundedPermitIsAvailableAgain() {
    pacer.reservePermits(2, 0);

    pacer.refundPermit();

    assertThat(pacer.getDelay(0)).isEqualTo(100);
  }
}
