package io.waybill.web.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.WaybillException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class UploadBudgetTest {
  @Test
  void exhaustedBudgetIsReportedAs503UntilItIsReleased() {
    var budget = new UploadBudget("heap", 4 << 20, Duration.ofMillis(10));
    Runnable release = budget.reserveBytes(3 << 20);

    assertThatThrownBy(() -> budget.reserveBytes(2 << 20))
        .isInstanceOfSatisfying(
            WaybillException.class, e -> assertThat(Problem.of(e).status()).isEqualTo(503))
        .hasMessageContaining("4 MiB of heap");

    release.run();
    assertThat(budget.reserveBytes(4 << 20)).isNotNull();
  }

  @Test
  void reservationAboveTheCapacityWaitsToRunAlone() {
    var budget = new UploadBudget("heap", 4 << 20, Duration.ofMinutes(1));
    Runnable release = budget.reserveBytes(1);

    var oversized = CompletableFuture.supplyAsync(() -> budget.reserveBytes(1L << 40));

    assertThatThrownBy(() -> oversized.get(100, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    release.run();
    assertThat(oversized).succeedsWithin(Duration.ofSeconds(30));
  }
}
