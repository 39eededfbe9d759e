package io.waybill.server.history.statistics;

import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.DataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Metrics of the completions that this node has written since it started. Unlike the history's
 * counts, they never decrease.
 */
@ApplicationScoped
public class CompletionMetrics {
  private static final String QUEUE_LABEL = "queue";

  /** One queue's samples from one ledger batch, which count only if the batch commits. */
  static final class QueueAccumulator {
    // Both in microseconds.
    final LongStream.Builder waitTimes = LongStream.builder();
    final LongStream.Builder runTimes = LongStream.builder();
    long succeeded;
    long failed;
  }

  /** One queue's data points, cached so that the ledger writer does no label lookups. */
  private record QueueDataPoints(
      CounterDataPoint succeeded,
      CounterDataPoint failed,
      DistributionDataPoint waitSeconds,
      DistributionDataPoint runSeconds) {}

  private final Counter finishedJobs =
      Counter.builder()
          .name("waybill_jobs_ended")
          .help("Finished jobs that this node has written to the history")
          .labelNames(QUEUE_LABEL, "state")
          .withoutExemplars()
          .build();
  private final Histogram waitSeconds =
      createHistogram(
          "waybill_job_wait_seconds",
          "Time from send to start, for jobs that succeeded at their first attempt");
  private final Histogram runSeconds =
      createHistogram("waybill_job_run_seconds", "Duration of successful attempts");
  private final Map<String, QueueDataPoints> dataPointsByQueue = new ConcurrentHashMap<>();

  /** Records the samples of a committed batch, by queue. Consumes the accumulators. */
  public void add(Map<String, QueueAccumulator> increments) {
    increments.forEach((queue, samples) -> {
      QueueDataPoints dataPoints = getOrCreateDataPoints(queue);
      dataPoints.succeeded().inc(samples.succeeded);
      dataPoints.failed().inc(samples.failed);
      observeDurations(dataPoints.waitSeconds(), samples.waitTimes.build());
      observeDurations(dataPoints.runSeconds(), samples.runTimes.build());
    });
  }

  /** Returns the series of exactly these queues, with zeros for one that has no completions. */
  public List<MetricSnapshot> collectSnapshots(Set<String> queues) {
    queues.forEach(this::getOrCreateDataPoints);
    CounterSnapshot counts = finishedJobs.collect();
    return List.of(
        new CounterSnapshot(counts.getMetadata(), filterByQueue(counts.getDataPoints(), queues)),
        collectHistogram(waitSeconds, queues),
        collectHistogram(runSeconds, queues));
  }

  private QueueDataPoints getOrCreateDataPoints(String queue) {
    return dataPointsByQueue.computeIfAbsent(
        queue,
        _ ->
            new QueueDataPoints(
                finishedJobs.labelValues(queue, "succeeded"),
                finishedJobs.labelValues(queue, "failed"),
                waitSeconds.labelValues(queue),
                runSeconds.labelValues(queue)));
  }

  private static Histogram createHistogram(String name, String help) {
    return Histogram.builder()
        .name(name)
        .help(help)
        .labelNames(QUEUE_LABEL)
        .classicOnly()
        .classicUpperBounds(0.001, 0.01, 0.1, 0.5, 1, 5, 10, 60, 600, 3600)
        .withoutExemplars()
        .build();
  }

  // Clock skew between nodes can make a wait time negative.
  private static void observeDurations(DistributionDataPoint seconds, LongStream durationsMicros) {
    durationsMicros.forEach(micros -> seconds.observe(Math.max(0, micros) / 1e6));
  }

  private static HistogramSnapshot collectHistogram(Histogram histogram, Set<String> queues) {
    HistogramSnapshot all = histogram.collect();
    return new HistogramSnapshot(all.getMetadata(), filterByQueue(all.getDataPoints(), queues));
  }

  private static <T extends DataPointSnapshot> List<T> filterByQueue(
      List<T> dataPoints, Set<String> queues) {
    return dataPoints.stream()
        .filter(dataPoint -> queues.contains(dataPoint.getLabels().get(QUEUE_LABEL)))
        .toList();
  }
}
