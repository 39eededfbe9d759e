package io.waybill.server.monitoring.health;

import io.waybill.JobState;
import io.waybill.server.history.statistics.WaitTimeQuery;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.monitoring.vitals.BrokerMonitor;
import io.waybill.wire.command.BrokerMetrics;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Provides the metrics for health checks and alerts. Each method throws if its source is
 * unavailable.
 */
@ApplicationScoped
public class MetricsProvider {
  /** See {@link BrokerMonitor.Sample}. */
  public record BrokerStatus(
      long diskFreeBytes,
      long diskReserveBytes,
      long memoryBytes,
      long ledgerMessages,
      Duration ledgerLag,
      Map<String, Duration> stallDurations,
      long rejectedSendCount,
      long strayMessageCount) {}

  @Inject BrokerMonitor brokerMonitor;
  @Inject JobRepository jobRepository;
  @Inject WaitTimeQuery waitTimeQuery;

  public BrokerStatus getBrokerStatus() {
    BrokerMonitor.Sample sample = brokerMonitor.getSample();
    BrokerMetrics brokerMetrics = sample.brokerMetrics();
    return new BrokerStatus(
        brokerMetrics.disk().freeBytes(),
        brokerMetrics.disk().reserveBytes(),
        brokerMetrics.memoryBytes(),
        brokerMetrics.ledger().messageCount() + brokerMetrics.ledgerBacklog().messageCount(),
        sample.ledgerLag(),
        sample.stallDurations(),
        brokerMetrics.sends().rejectedSendCount(),
        brokerMetrics.sends().strayMessageCount());
  }

  /**
   * Returns, for each queue with waiting jobs, the longest time that one has been eligible to
   * start.
   */
  public Map<String, Duration> getOldestWaits() {
    Map<String, Duration> waits = new HashMap<>();
    jobRepository.listPartitions().stream()
        .filter(partition -> partition.state() == JobState.WAITING)
        .forEach(partition ->
            waits.merge(
                partition.queue(),
                waitTimeQuery.getLongestWait(partition),
                (first, second) -> first.compareTo(second) > 0 ? first : second));
    return waits;
  }
}
