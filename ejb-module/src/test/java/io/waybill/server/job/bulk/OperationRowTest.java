package io.waybill.server.job.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.BulkOperation.State;
import io.waybill.server.security.caller.Caller;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OperationRowTest {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final OperationRow operation = new OperationRow();

  @BeforeEach
  void selectJobs() {
    operation.total = 100;
  }

  @Test
  void rateLimitAllowsABurstOfAtMostOneSecond() {
    operation.confirm(Caller.WAYBILL, 0, 10, 0);
    assertThat(operation.getAllowedCount(MICROS_PER_SECOND / 2)).isEqualTo(5);

    operation.recordDispatched(5, MICROS_PER_SECOND / 2);

    assertThat(operation.getAllowedCount(MICROS_PER_SECOND / 2)).isZero();
    assertThat(operation.getAllowedCount(60 * MICROS_PER_SECOND)).isEqualTo(10);
  }

  @Test
  void operationIsHeldAfterItsTrialUntilItIsReleased() {
    operation.confirm(Caller.WAYBILL, 3, 0, 0);
    assertThat(operation.getAllowedCount(0)).isEqualTo(3);
    operation.recordDispatched(3, 0);
    operation.openJobs = 0;

    operation.finishIfDone();
    assertThat(operation.state).isEqualTo(State.HELD);
    assertThat(operation.getAllowedCount(0)).isZero();

    operation.release(0, 0);
    assertThat(operation.getAllowedCount(0)).isEqualTo(97);
  }

  @Test
  void stoppedOperationCannotBeRestarted() {
    operation.stop(Caller.WAYBILL);

    operation.confirm(Caller.WAYBILL, 0, 0, 0);

    assertThat(operation.state).isEqualTo(State.STOPPED);
    assertThatThrownBy(() -> operation.release(0, 0))
        .hasMessageContaining("Only a held or running operation can be released");
  }
}
