package io.waybill.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.engine.client.Delivery;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DispatcherPrefetchTest extends DispatcherFixture {
  @Test
  void newQueueRequestsOneJobPerSlot() {
    configure(Map.of("concurrency", "4"));

    assertThat(broker.demand).isEqualTo(4);
  }

  @Test
  void shortJobsArePrefetchedUpToTheLimit() {
    configure(Map.of("concurrency", "4"));

    runJobs(100);

    assertThat(broker.demand).isEqualTo(4 + PrefetchController.MAX_PREFETCH);
  }

  @Test
  void slowJobsEndThePrefetch() {
    configure(Map.of("concurrency", "4"));
    runJobs(100);

    worker = _ -> clock.advance(Duration.ofMillis(20));
    runJobs(5);

    assertThat(broker.demand).isEqualTo(4);
  }

  @Test
  void oneLongPauseDoesNotEndThePrefetch() {
    configure(Map.of("concurrency", "4"));
    runJobs(100);

    worker = _ -> clock.advance(Duration.ofSeconds(1));
    runJobs(1);

    assertThat(broker.demand).isGreaterThan(4);
  }

  @Test
  void surplusIsReleasedWhileAllSlotsAreBlocked() {
    configure(Map.of("concurrency", "1"));
    worker =
        attempt -> {
          if (attempt.action().equals("blocking")) {
            scheduler.advance(Duration.ofMillis(200));
          }
        };
    deliver("blocking");
    Delivery surplus = deliver("surplus");
    Delivery keyed = deliverWithKey("keyed", "a");

    scheduler.runDueTasks();

    assertThat(broker.released).containsExactly(surplus, keyed);
    assertThat(started).containsExactly("blocking");
  }

  @Test
  void pausedQueueStartsAndRequestsNothing() {
    configure(Map.of(), "maintenance");
    deliver("job");

    scheduler.advance(Duration.ofSeconds(1));

    assertThat(started).isEmpty();
    assertThat(broker.demand).isZero();
  }

  @Test
  void pullQueueHasNoConsumer() {
    configure(Map.of());
    assertThat(broker.actions).isNotNull();

    configure(Map.of("pull", "true"));

    assertThat(broker.actions).isNull();
  }

  private void runJobs(int jobCount) {
    IntStream.range(0, jobCount).forEach(_ -> deliver("job"));
    scheduler.runDueTasks();
  }
}
