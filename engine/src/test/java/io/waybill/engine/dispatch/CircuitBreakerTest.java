package io.waybill.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CircuitBreakerTest extends DispatcherFixture {
  private boolean targetDown = true;

  @BeforeEach
  void configureBreaker() {
    configure(Map.of("breakerFailures", "3", "breakerProbe", "1m", "concurrency", "1"));
    worker =
        _ -> {
          if (targetDown) {
            throw new IOException("connection refused");
          }
        };
  }

  @Test
  void tripsAfterTheThresholdAndAllowsOneProbePerInterval() {
    deliverJobs(6);

    advanceWithRedelivery(59);
    assertThat(started).hasSize(3);
    assertThat(dispatcher.getBreaker().getTripReason())
        .contains("3 failures", "connection refused");

    advanceWithRedelivery(30);
    assertThat(started).hasSize(4);
  }

  @Test
  void successfulProbeResumesTheQueue() {
    deliverJobs(6);
    scheduler.runDueTasks();

    targetDown = false;
    advanceWithRedelivery(62);

    assertThat(dispatcher.getBreaker().getTripReason()).isNull();
    assertThat(broker.completed).hasSize(6);
  }

  @Test
  void successResetsTheFailureCount() {
    for (boolean down : List.of(true, true, false, true, true)) {
      targetDown = down;
      deliver("job");
      scheduler.runDueTasks();
    }

    assertThat(started).hasSize(5);
    assertThat(dispatcher.getBreaker().isTripped()).isFalse();
  }

  @Test
  void rejectionsAreNotFailures() {
    worker =
        attempt -> {
          throw attempt.reject("duplicate order");
        };
    deliverJobs(6);

    scheduler.runDueTasks();

    assertThat(started).hasSize(6);
  }

  private void deliverJobs(int jobCount) {
    IntStream.range(0, jobCount).forEach(_ -> deliver("job"));
  }

  /** Each second, delivers as many of the released jobs as the dispatcher asks for. */
  private void advanceWithRedelivery(int secondCount) {
    for (int second = 0; second < secondCount; second++) {
      scheduler.advance(Duration.ofSeconds(1));
      while (broker.demand > 0 && !broker.released.isEmpty()) {
        deliver(broker.released.removeFirst().job().action());
        scheduler.runDueTasks();
      }
    }
  }
}
