package io.waybill.web.monitor;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Collects the metric values for one Prometheus scrape. */
final class MetricSnapshotBuilder {
  private final Map<Metric, GaugeSnapshot.Builder> gauges = new EnumMap<>(Metric.class);
  private final Map<Metric, CounterSnapshot.Builder> counters = new EnumMap<>(Metric.class);
  private final List<MetricSnapshot> snapshots = new ArrayList<>();

  void addGauge(Metric metric, Labels labels, double value) {
    gauges
        .computeIfAbsent(metric, key -> GaugeSnapshot.builder().name(key.fullName).help(key.help))
        .dataPoint(GaugeDataPointSnapshot.builder().labels(labels).value(value).build());
  }

  void addCounter(Metric metric, Labels labels, long value) {
    counters
        .computeIfAbsent(metric, key -> CounterSnapshot.builder().name(key.fullName).help(key.help))
        .dataPoint(CounterDataPointSnapshot.builder().labels(labels).value((double) value).build());
  }

  void addSnapshots(List<MetricSnapshot> collected) {
    snapshots.addAll(collected);
  }

  MetricSnapshots build() {
    MetricSnapshots.Builder builder = MetricSnapshots.builder();
    gauges.values().forEach(metric -> builder.metricSnapshot(metric.build()));
    counters.values().forEach(metric -> builder.metricSnapshot(metric.build()));
    snapshots.forEach(builder::metricSnapshot);
    return builder.build();
  }
}
