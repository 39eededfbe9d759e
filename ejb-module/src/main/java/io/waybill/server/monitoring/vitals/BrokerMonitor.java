package io.waybill.server.monitoring.vitals;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerRpcClient;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.BrokerMetrics;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Polls the broker's metrics every second, so that no caller blocks on an unresponsive broker. */
@ApplicationScoped
public class BrokerMonitor implements PeriodicTask {
  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final Duration MAX_SAMPLE_AGE = Duration.ofSeconds(10);

  /**
   * A sample of the broker's metrics.
   *
   * @param ledgerLag the age of the oldest event that the ledger writer has not acknowledged
   * @param stallDurations how long each queue's consumers have held jobs without finishing any
   * @param idleDurations how long each queue has had a startable job without delivering any
   */
  public record Sample(
      Instant sampledAt,
      BrokerMetrics brokerMetrics,
      Duration ledgerLag,
      Map<String, Duration> stallDurations,
      Map<String, Duration> idleDurations) {}

  @Inject BrokerClient brokerClient;
  @Inject TimeSource clock;

  // The monitor keeps samples in order. Only a caller that precedes the first sample waits for it.
  @GuardedBy("this")
  private final LagCalculator lagCalculator = new LagCalculator();

  private BrokerRpcClient rpcClient;
  private volatile @Nullable Sample latestSample;
  private volatile @Nullable String lastError;

  @PostConstruct
  void initialize() {
    rpcClient = new BrokerRpcClient(brokerClient);
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("sample-broker-metrics", PERIOD);
  }

  @Override
  public synchronized void runTask() {
    try {
      latestSample =
          lagCalculator.createSample(
              clock.instant(),
              BrokerMetrics.decode(rpcClient.sendRequest(BrokerCommand.Report::new)));
      lastError = null;
    } catch (WaybillException e) {
      lastError = e.getMessage();
      throw e;
    }
  }

  /** Returns the latest sample. Throws, with the cause, if the broker is not responding. */
  public Sample getSample() {
    String failure = lastError;
    Sample lastSample = latestSample;
    if (failure != null) {
      throw WaybillException.unavailable(failure, null);
    } else if (lastSample == null) {
      runTask();
      return getSample();
    } else if (isOlderThan(MAX_SAMPLE_AGE, lastSample)) {
      throw WaybillException.unavailable(
          "Broker command Report has had no response since %s; the limit is %d ms"
              .formatted(lastSample.sampledAt, MAX_SAMPLE_AGE.toMillis()),
          null);
    }
    return lastSample;
  }

  /** Rejects a send that the broker would reject for lack of disk space. */
  public void checkDiskSpace() {
    Sample lastSample = latestSample;
    String rejectionReason =
        lastSample == null ? null : lastSample.brokerMetrics.disk().rejectionReason();
    if (rejectionReason != null) {
      throw WaybillException.unavailable(rejectionReason, null);
    }
  }

  private boolean isOlderThan(Duration maxAge, Sample sample) {
    return Duration.between(sample.sampledAt, clock.instant()).abs().compareTo(maxAge) > 0;
  }
}
