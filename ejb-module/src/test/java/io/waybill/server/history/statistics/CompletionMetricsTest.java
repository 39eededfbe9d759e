package io.waybill.server.history.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.prometheus.metrics.model.snapshots.ClassicHistogramBucket;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.waybill.server.history.statistics.CompletionMetrics.QueueAccumulator;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CompletionMetricsTest {
  private final CompletionMetrics metrics = new CompletionMetrics();

  @Test
  void countersAccumulateAndCoverExactlyTheRequestedQueues() {
    metrics.add(Map.of("mail", createCounts(2, 1), "deleted", createCounts(9, 9)));
    metrics.add(Map.of("mail", createCounts(3, 0)));

    var counter = (CounterSnapshot) getSnapshot("waybill_jobs_ended", "mail", "idle");

    assertThat(counter.getDataPoints())
        .extracting(dataPoint -> dataPoint.getLabels(), dataPoint -> dataPoint.getValue())
        .containsExactlyInAnyOrder(
            tuple(Labels.of("queue", "mail", "state", "succeeded"), 5.0),
            tuple(Labels.of("queue", "mail", "state", "failed"), 1.0),
            tuple(Labels.of("queue", "idle", "state", "succeeded"), 0.0),
            tuple(Labels.of("queue", "idle", "state", "failed"), 0.0));
  }

  @Test
  void bucketBoundsAreInclusiveAndANegativeDurationCountsAsZero() {
    var samples = new QueueAccumulator();
    samples.waitTimes.add(-5_000_000).add(500_000).add(7_200_000_000L);
    samples.runTimes.accept(2_000_000);
    metrics.add(Map.of("mail", samples));

    var waitTimes = getHistogram("waybill_job_wait_seconds", "mail");

    assertThat(waitTimes.getClassicBuckets())
        .extracting(ClassicHistogramBucket::getUpperBound)
        .containsExactly(
            0.001, 0.01, 0.1, 0.5, 1.0, 5.0, 10.0, 60.0, 600.0, 3600.0, Double.POSITIVE_INFINITY);
    assertThat(waitTimes.getClassicBuckets())
        .extracting(ClassicHistogramBucket::getCount)
        .containsExactly(1L, 0L, 0L, 1L, 0L, 0L, 0L, 0L, 0L, 0L, 1L);
    assertThat(waitTimes.getSum()).isEqualTo(7200.5);
    assertThat(waitTimes.hasNativeHistogramData()).isFalse();
    assertThat(getHistogram("waybill_job_run_seconds", "mail").getSum()).isEqualTo(2.0);
  }

  private static QueueAccumulator createCounts(long succeeded, long failed) {
    var samples = new QueueAccumulator();
    samples.succeeded = succeeded;
    samples.failed = failed;
    return samples;
  }

  private HistogramSnapshot.HistogramDataPointSnapshot getHistogram(String name, String queue) {
    return ((HistogramSnapshot) getSnapshot(name, queue)).getDataPoints().getFirst();
  }

  private MetricSnapshot getSnapshot(String name, String... queues) {
    return metrics.collectSnapshots(Set.of(queues)).stream()
        .filter(snapshot -> snapshot.getMetadata().getName().equals(name))
        .findAny()
        .orElseThrow();
  }
}
