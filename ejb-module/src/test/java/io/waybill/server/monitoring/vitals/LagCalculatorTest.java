package io.waybill.server.monitoring.vitals;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.server.monitoring.vitals.BrokerMonitor.Sample;
import io.waybill.wire.command.BrokerMetrics;
import io.waybill.wire.command.BrokerMetrics.QueueLoad;
import io.waybill.wire.command.SchedulerStatus;
import io.waybill.wire.command.SendDiagnostics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class LagCalculatorTest {
  private final LagCalculator calculator = new LagCalculator();

  @Test
  void lagIsTheAgeOfTheOldestUnacknowledgedEvent() {
    assertThat(addSample(0, 10, 0, 0).ledgerLag()).isZero();
    assertThat(addSample(5, 20, 0, 0).ledgerLag()).hasSeconds(5);
    assertThat(addSample(8, 15, 0, 10).ledgerLag()).hasSeconds(3);
    assertThat(addSample(9, 0, 0, 25).ledgerLag()).isZero();
  }

  @Test
  void brokerRestartResetsTheLag() {
    addSample(0, 10, 0, 1000);
    addSample(5, 10, 0, 0);
    assertThat(addSample(6, 1, 0, 10).ledgerLag()).isZero();
  }

  @Test
  void stallTimeCountsFromTheLastAcknowledgementWhileConsumersHoldJobs() {
    addSample(0, 9, 2, 0);
    assertThat(addSample(7, 9, 2, 0).stallDurations()).containsEntry("q", Duration.ofSeconds(7));
    assertThat(addSample(8, 8, 2, 1).stallDurations()).containsEntry("q", Duration.ZERO);
    assertThat(addSample(9, 8, 0, 1).stallDurations()).isEmpty();
    assertThat(addSample(60, 8, 1, 1).stallDurations()).containsEntry("q", Duration.ZERO);
  }

  private Sample addSample(int second, long messages, long delivering, long acknowledged) {
    var load = new QueueLoad("q", messages, delivering, acknowledged, SchedulerStatus.IDLE);
    return calculator.createSample(
        Instant.ofEpochSecond(second),
        new BrokerMetrics(
            new BrokerMetrics.DiskStatus(1, 0, null),
            0,
            load,
            List.of(load),
            SendDiagnostics.EMPTY,
            new BrokerMetrics.QueueLoad("backlog", 0, 0, 0, SchedulerStatus.IDLE)));
  }
}
