package io.waybill.web.monitor;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import io.waybill.JobState;
import io.waybill.QueueRecord;
import io.waybill.Queues;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.server.history.ledger.SendThrottle;
import io.waybill.server.history.statistics.CompletionMetrics;
import io.waybill.server.monitoring.health.HealthCheckResult;
import io.waybill.server.monitoring.health.HealthChecker;
import io.waybill.server.monitoring.health.MetricsProvider;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/**
 * Prometheus metrics. A value that cannot be read during an outage is omitted, never reported
 * stale.
 */
@Path("metrics")
@Tag(name = "Overview")
@ApplicationScoped
public class MetricsResource {
  @Inject HealthChecker healthChecker;
  @Inject MetricsProvider metricsProvider;
  @Inject Queues queues;
  @Inject SendThrottle sendThrottle;
  @Inject CompletionMetrics completionMetrics;

  @GET
  @Produces(MediaType.TEXT_PLAIN)
  @Operation(summary = "Read the metrics of the server and its queues, for Prometheus")
  public Response getMetrics(@Context SecurityContext securityContext) throws IOException {
    Caller caller =
        Caller.ofUser(securityContext.getUserPrincipal().getName()).requireRightOnAll(Right.VIEW);
    var snapshotBuilder = new MetricSnapshotBuilder();
    for (HealthCheckResult result : healthChecker.runChecks(caller)) {
      snapshotBuilder.addGauge(
          Metric.CHECK_UP, Labels.of("check", result.name()), result.isUp() ? 1 : 0);
    }
    snapshotBuilder.addGauge(
        Metric.HEAP_USED,
        Labels.EMPTY,
        (double) ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    snapshotBuilder.addGauge(
        Metric.THREADS, Labels.EMPTY, ManagementFactory.getThreadMXBean().getThreadCount());
    try {
      MetricsProvider.BrokerStatus brokerStatus = metricsProvider.getBrokerStatus();
      snapshotBuilder.addGauge(
          Metric.DISK_FREE, Labels.EMPTY, (double) brokerStatus.diskFreeBytes());
      snapshotBuilder.addGauge(
          Metric.DISK_RESERVE, Labels.EMPTY, (double) brokerStatus.diskReserveBytes());
      snapshotBuilder.addGauge(
          Metric.BROKER_MEMORY, Labels.EMPTY, (double) brokerStatus.memoryBytes());
      snapshotBuilder.addGauge(
          Metric.LEDGER_MESSAGES, Labels.EMPTY, (double) brokerStatus.ledgerMessages());
      snapshotBuilder.addGauge(
          Metric.LEDGER_LAG, Labels.EMPTY, toSeconds(brokerStatus.ledgerLag()));
      snapshotBuilder.addCounter(
          Metric.REJECTED_SENDS, Labels.EMPTY, brokerStatus.rejectedSendCount());
      snapshotBuilder.addGauge(
          Metric.STRAY_MESSAGES, Labels.EMPTY, (double) brokerStatus.strayMessageCount());
      var oldestWaits = metricsProvider.getOldestWaits();
      List<QueueRecord> allQueues = queues.list();
      snapshotBuilder.addSnapshots(
          completionMetrics.collectSnapshots(
              allQueues.stream().map(QueueRecord::name).collect(Collectors.toSet())));
      for (QueueRecord queue : allQueues) {
        Labels labels = Labels.of("queue", queue.name());
        addQueueMetrics(snapshotBuilder, labels, queue);
        snapshotBuilder.addGauge(
            Metric.THROTTLED,
            labels,
            sendThrottle.getThrottledQueues().contains(queue.name()) ? 1 : 0);
        snapshotBuilder.addGauge(
            Metric.OLDEST_WAIT,
            labels,
            toSeconds(oldestWaits.getOrDefault(queue.name(), Duration.ZERO)));
        snapshotBuilder.addGauge(
            Metric.STALL_TIME,
            labels,
            toSeconds(brokerStatus.stallDurations().getOrDefault(queue.name(), Duration.ZERO)));
      }
    } catch (WaybillException outage) {
      // The health check gauges above report which component is down.
    }
    var text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, snapshotBuilder.build());
    return Response.ok(text.toByteArray(), PrometheusTextFormatWriter.CONTENT_TYPE).build();
  }

  private static void addQueueMetrics(
      MetricSnapshotBuilder snapshotBuilder, Labels labels, QueueRecord queue) {
    for (JobState state : JobState.values()) {
      snapshotBuilder.addGauge(
          Metric.JOBS,
          labels.add("state", state.toString()),
          (double) queue.counts().getOrDefault(state, 0L));
    }
    snapshotBuilder.addGauge(Metric.PAUSED, labels, queue.paused() ? 1 : 0);
    snapshotBuilder.addGauge(
        Metric.ACTIONS_WITHOUT_WORKER, labels, queue.actionsWithoutWorker().size());
  }

  private static double toSeconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
