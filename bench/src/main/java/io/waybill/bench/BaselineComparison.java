package io.waybill.bench;

import io.waybill.bench.measure.PairedRounds;
import io.waybill.bench.measure.PerformanceTargets;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.bench.measure.SendMode;
import io.waybill.bench.scenario.BenchAppClient;
import io.waybill.bench.scenario.ScenarioRunner;
import io.waybill.testbed.Directories;
import io.waybill.testbed.Postgres;
import java.nio.file.Path;

/**
 * Compares the plain queues of this checkout with those of another. Both servers stay up and their
 * rounds alternate, so that a drift of the machine's speed affects both alike.
 */
record BaselineComparison(Postgres postgres, ResultTable table, RoundTiming timing) {
  // A name with this prefix does not count as a peer.
  private static final String BASELINE = ResultTable.WAYBILL + " (old)";

  void compareWith(Path baselineCheckout, int portOffset) throws Exception {
    BenchServer baseline =
        BenchServer.forComparison(portOffset + 1, postgres, BASELINE, baselineCheckout);
    BenchServer current =
        BenchServer.forComparison(
            portOffset, postgres, ResultTable.WAYBILL, Directories.findProjectRoot());
    baseline.runAndVerify(
        table,
        (baselineApp, _) ->
            current.runAndVerify(table, (app, _) -> measureSendModes(app, baselineApp)));
  }

  private void measureSendModes(BenchAppClient app, BenchAppClient baselineApp) throws Exception {
    for (SendMode sendMode : SendMode.values()) {
      PairedRounds rounds =
          PairedRounds.measurePairs(
              timing,
              SendMode.STEP,
              ScenarioRunner.createPlainWorkload(app, sendMode),
              ScenarioRunner.createPlainWorkload(baselineApp, sendMode));
      String row = sendMode.getScenarioName();
      table.add(row, BASELINE, rounds.baseline());
      table.add(row, ResultTable.WAYBILL, rounds.current());
      table.addValue(
          row, ResultTable.WAYBILL, PerformanceTargets.BASELINE_RATIO, rounds.getMedianRatio());
    }
  }
}
