package io.waybill.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.campaign.check.CheckReport;
import io.waybill.campaign.check.Checker;
import io.waybill.campaign.check.TrialLogs;
import io.waybill.campaign.check.Violation;
import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.campaign.environment.TestEnvironment.Topology;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The campaign's short form. */
class CampaignIT {
  private static final int PORT_OFFSET =
      Integer.parseInt(System.getenv().getOrDefault("WAYBILL_TEST_OFFSET", "1100"));

  @Test
  void serverOnH2MeetsItsGuaranteesAndAnInjectedLossIsDetected() throws Exception {
    Path logDirectory = assertGuaranteesHold(Topology.H2, List.of(Fault.KILL_NODE));

    var effects = new ArrayList<>(Files.readAllLines(TrialLogs.EFFECTS.resolveIn(logDirectory)));
    effects.remove(
        effects.stream().filter(row -> row.startsWith("booking ")).findFirst().orElseThrow());
    Files.write(TrialLogs.EFFECTS.resolveIn(logDirectory), effects);

    assertThat(Checker.check(logDirectory).getViolations()).contains(Violation.LOST);
  }

  @Test
  void clusterMeetsItsGuaranteesThroughEveryKindOfFault() throws Exception {
    assertGuaranteesHold(
        Topology.CLUSTER,
        List.of(Fault.KILL_NODE, Fault.STOP_POSTGRESQL, Fault.REDEPLOY_WORKER, Fault.KILL_BROKER));
  }

  private static Path assertGuaranteesHold(Topology topology, List<Fault> faults) throws Exception {
    try (var environment =
        new TestEnvironment(
            topology,
            PORT_OFFSET,
            FaultTrial.JAVA_OPTIONS,
            Path.of("target/evidence/short-" + topology))) {
      CheckReport report =
          new FaultTrial(environment, faults, 0, Duration.ofSeconds(3), new Random(1)).run();
      assertThat(report.getViolations()).as(report::toString).isEmpty();
      return environment.logDirectory;
    }
  }
}
