package io.waybill.bench;

import io.waybill.bench.client.ServerEndpoints;
import io.waybill.bench.matrix.FeatureMatrix;
import io.waybill.bench.measure.Chart;
import io.waybill.bench.measure.PerformanceTargets;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.bench.measure.SendMode;
import io.waybill.bench.pages.PageBenchmark;
import io.waybill.bench.peer.PeerSystem;
import io.waybill.bench.scenario.BenchAppClient;
import io.waybill.bench.scenario.Scenario;
import io.waybill.bench.scenario.ScenarioRunner;
import io.waybill.testbed.Postgres;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the peers and then Waybill, one at a time, on one PostgreSQL. */
@Command(
    name = "bench/run",
    description = "Measures Waybill and its peers. See docs/performance.md.",
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  @Option(names = "--all", description = "Add the rows without a target, and the wide table.")
  private boolean all;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "ROW",
      description =
          "Run these rows of Waybill, and no peer but DBOS for workflows: ${COMPLETION-CANDIDATES}.")
  private List<Scenario> only = new ArrayList<>();

  @Option(names = "--peers", description = "With --only: also run every peer, and Waybill on H2.")
  private boolean peers;

  @Option(
      names = "--wide",
      paramLabel = "REGEX",
      description =
          "Run the wide table's cells that contain this, like send/http/ or a dot, and no peer.")
  private @Nullable Pattern cells;

  @Option(names = "--pages", description = "Time the pages on a large history, and nothing else.")
  private boolean pages;

  @Option(
      names = "--baseline",
      paramLabel = "DIRECTORY",
      description = "Compare plain queues with those of the checkout that is built in DIRECTORY.")
  private @Nullable Path baselineCheckout;

  @Option(names = "--smoke", description = "Run one tiny round of each row, to see that it works.")
  private boolean smoke;

  @Option(
      names = "--h2",
      description = "With --only, --wide or --pages: keep the history in the embedded database.")
  private boolean h2;

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Write a full run's main measurements as an SVG chart.")
  private @Nullable Path chart;

  @Option(
      names = "--port-offset",
      defaultValue = "${env:WAYBILL_PORT_OFFSET:-300}",
      description = "The server's port offset (${DEFAULT-VALUE}).")
  private int portOffset;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  @SuppressWarnings("unused") // picocli reads it.
  private boolean help;

  private final ResultTable table = new ResultTable();

  /** Runs the benchmark. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark())
            .registerConverter(
                Scenario.class,
                name -> Scenario.valueOf(name.strip().toUpperCase(Locale.ROOT).replace('-', '_')))
            .execute(args));
  }

  @Override
  public Integer call() throws Exception {
    try (Postgres postgres = Postgres.start()) {
      if (pages) {
        new BenchServer(portOffset, postgres, h2)
            .runWithoutVerifying(
                table, (app, endpoints) -> PageBenchmark.measure(app, endpoints, h2, smoke));
      } else if (baselineCheckout != null) {
        new BaselineComparison(postgres, table, selectTiming(RoundTiming.PAIRED))
            .compareWith(baselineCheckout, portOffset);
        System.out.print(PerformanceTargets.formatTargets(table));
      } else if (peers || (only.isEmpty() && cells == null)) {
        measureAll(postgres);
      } else {
        if (only.contains(Scenario.WORKFLOWS)) {
          PeerSystem.DBOS.measure(postgres, selectTiming(RoundTiming.LONG), table);
        }
        var server = new BenchServer(portOffset, postgres, h2);
        server.runAndVerify(
            table,
            (app, endpoints) -> {
              measureScenarios(only, server.systemName(), app, endpoints);
              measureMatrix(cells, app, endpoints);
            });
        System.out.print(PerformanceTargets.formatTargets(table));
      }
    }
    return 0;
  }

  private void measureAll(Postgres postgres) throws Exception {
    for (PeerSystem peer : PeerSystem.values()) {
      peer.measure(postgres, selectTiming(RoundTiming.LONG), table);
    }
    new BenchServer(portOffset, postgres, true)
        .runAndVerify(
            table,
            (app, endpoints) ->
                measureScenarios(
                    List.of(Scenario.SINGLE, Scenario.BATCH), ResultTable.ON_H2, app, endpoints));
    new BenchServer(portOffset, postgres, false)
        .runAndVerify(
            table,
            (app, endpoints) -> {
              measureScenarios(
                  only.isEmpty()
                      ? Stream.of(Scenario.values())
                          .filter(scenario -> all || scenario.hasTarget())
                          .toList()
                      : only,
                  ResultTable.WAYBILL,
                  app,
                  endpoints);
              measureMatrix(all ? Pattern.compile(".*") : null, app, endpoints);
            });
    System.out.print(PerformanceTargets.formatTargets(table));
    if (chart != null) {
      Chart.writeSvg(table, chart);
    }
    System.out.println(
        table.formatRatio(SendMode.SINGLE.getScenarioName())
            + " "
            + table.formatRatio(SendMode.BATCH.getScenarioName()));
  }

  private void measureScenarios(
      List<Scenario> scenarios, String system, BenchAppClient app, ServerEndpoints endpoints)
      throws Exception {
    try (var runner = new ScenarioRunner(app, endpoints, table, system)) {
      for (Scenario scenario : scenarios) {
        // The first scenario runs on a cold server.
        runner.measure(
            scenario,
            selectTiming(scenario == scenarios.get(0) ? RoundTiming.LONG : scenario.getTiming()));
      }
    }
  }

  private RoundTiming selectTiming(RoundTiming fullTiming) {
    return smoke ? RoundTiming.SMOKE : fullTiming;
  }

  private void measureMatrix(
      @Nullable Pattern cellPattern, BenchAppClient app, ServerEndpoints endpoints)
      throws Exception {
    if (cellPattern != null) {
      var matrix = new FeatureMatrix(app, endpoints, table, cellPattern.asPredicate(), smoke);
      matrix.measureWaybill();
      matrix.measurePlainArtemis(endpoints.broker().getPort() + 1);
    }
  }
}
