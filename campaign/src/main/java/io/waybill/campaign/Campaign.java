package io.waybill.campaign;

import io.waybill.campaign.backlog.Backlog;
import io.waybill.campaign.backlog.HeldBacklogsTrial;
import io.waybill.campaign.check.CheckReport;
import io.waybill.campaign.check.Checker;
import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.campaign.environment.TestEnvironment.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line. It exits with 0 only if every guarantee held. */
@Command(
    name = "campaign/run",
    description =
        "Injects faults under load, and checks the delivery guarantees. See docs/reliability.md.",
    showDefaultValues = true,
    sortOptions = false)
public final class Campaign implements Callable<Integer> {
  @Option(
      names = "--on",
      split = ",",
      defaultValue = "server,cluster",
      paramLabel = "TOPOLOGY",
      description =
          "The topologies, which share the faults and the jobs: ${COMPLETION-CANDIDATES}.")
  private List<Topology> topologies = List.of();

  @Option(names = "--faults", description = "The number of faults.")
  private int faultCount = 100;

  @Option(names = "--jobs", description = "The minimum number of accepted jobs.")
  private int minJobCount = 1_000_000;

  @Option(names = "--outage", description = "The duration of a PostgreSQL outage, in seconds.")
  private int outageSeconds = 60;

  @Option(
      names = "--seed",
      description = "The random seed for the order of the faults and the delays between them.")
  private long seed = new Random().nextInt(1_000_000);

  @Option(names = "--backlogs", description = "Run only the backlogs of jobs that cannot start.")
  private boolean onlyBacklogs;

  @Option(names = "--no-backlogs", description = "Run only the faults.")
  private boolean onlyFaults;

  @Option(
      names = "--loads",
      split = ",",
      defaultValue = "delayed,retrying,order-key,no-worker,sleeping",
      paramLabel = "BACKLOG",
      description = "The backlogs, which accumulate on one server.")
  private List<Backlog> backlogs = List.of();

  @Option(names = "--scale", description = "The factor for the size of each backlog.")
  private double scale = 1;

  @Option(
      names = "--port-offset",
      defaultValue = "${env:WAYBILL_PORT_OFFSET:-400}",
      scope = ScopeType.INHERIT,
      description = "The first of three port offsets.")
  private int portOffset;

  @Option(
      names = "--evidence",
      scope = ScopeType.INHERIT,
      description = "The output directory for the trial logs and the server logs.")
  private Path outputDirectory = Path.of("campaign/target/evidence");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  @SuppressWarnings("unused") // picocli reads it.
  private boolean help;

  /** Runs a trial. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Campaign()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (onlyBacklogs && onlyFaults) {
      System.err.println("--backlogs and --no-backlogs are mutually exclusive.");
      return CommandLine.ExitCode.USAGE;
    }
    boolean faultsPassed = onlyBacklogs || runFaultTrials();
    boolean backlogsPassed = onlyFaults || runHeldBacklogsTrial();
    return reportResult(faultsPassed && backlogsPassed);
  }

  private boolean runHeldBacklogsTrial() throws Exception {
    try (TestEnvironment environment =
        createEnvironment(Topology.SERVER, HeldBacklogsTrial.JAVA_OPTIONS, "backlogs")) {
      return new HeldBacklogsTrial(environment, scale).run(backlogs.stream().distinct().toList());
    }
  }

  private boolean runFaultTrials() throws Exception {
    var random = new Random(seed);
    boolean passed = true;
    for (Topology topology : topologies) {
      String name = topology.name().toLowerCase(Locale.ROOT);
      System.out.printf("Faults on %s, seed %d%n", name, seed);
      try (TestEnvironment environment =
          createEnvironment(topology, FaultTrial.JAVA_OPTIONS, name)) {
        List<Fault> plan = Fault.createPlan(topology, divideAmongTopologies(faultCount), random);
        passed &=
            hasNoViolations(
                new FaultTrial(
                        environment,
                        plan,
                        divideAmongTopologies(minJobCount),
                        Duration.ofSeconds(outageSeconds),
                        random)
                    .run());
      }
    }
    return passed;
  }

  @Command(
      name = "backlog",
      description = "Drain a backlog in a 1 GB heap.",
      showDefaultValues = true)
  int runBacklogTrial(
      @Option(names = "--jobs", paramLabel = "JOBS", defaultValue = "2000000") int jobCount)
      throws Exception {
    try (TestEnvironment environment =
        createEnvironment(Topology.SERVER, BacklogTrial.HEAP_OPTION, "backlog")) {
      return reportResult(hasNoViolations(new BacklogTrial(environment, jobCount).run()));
    }
  }

  @Command(
      name = "soak",
      description = "Monitor memory and threads under a steady load.",
      showDefaultValues = true)
  int runSoakTrial(
      @Option(names = "--minutes", paramLabel = "MINUTES", defaultValue = "20") int minutes)
      throws Exception {
    try (TestEnvironment environment = createEnvironment(Topology.SERVER, "", "soak")) {
      var soak = new SoakTrial(environment, Duration.ofMinutes(minutes));
      return reportResult(hasNoViolations(soak.run()) && soak.wasStable());
    }
  }

  @Command(
      name = "plant-loss",
      description = "Delete the broker's journal under load, to see the checker fail.")
  int injectLoss() throws Exception {
    try (TestEnvironment environment = createEnvironment(Topology.SERVER, "", "plant-loss")) {
      return reportResult(
          hasNoViolations(
              new FaultTrial(
                      environment, List.of(Fault.WIPE_JOURNAL), 0, Duration.ZERO, new Random(seed))
                  .run()));
    }
  }

  @Command(name = "check", description = "Check the logs of an earlier trial again.")
  int checkLogs(@Parameters(paramLabel = "DIRECTORY") Path directory) throws IOException {
    CheckReport report = Checker.check(directory);
    System.out.print(report);
    return reportResult(hasNoViolations(report));
  }

  private TestEnvironment createEnvironment(Topology topology, String javaOptions, String name)
      throws IOException {
    return new TestEnvironment(topology, portOffset, javaOptions, outputDirectory.resolve(name));
  }

  private int divideAmongTopologies(int total) {
    return (total + topologies.size() - 1) / topologies.size();
  }

  private static boolean hasNoViolations(CheckReport report) {
    return report.getViolations().isEmpty();
  }

  private static int reportResult(boolean passed) {
    System.out.println(passed ? "All guarantees held." : "A guarantee was VIOLATED.");
    return passed ? 0 : 1;
  }
}
