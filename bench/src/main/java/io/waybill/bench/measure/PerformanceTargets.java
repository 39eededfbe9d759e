package io.waybill.bench.measure;

import io.waybill.bench.scenario.Scenario;
import io.waybill.bench.scenario.SchedulingScenarios;
import java.util.Locale;

/** Compares a run's measurements with Waybill's performance targets. */
public final class PerformanceTargets {
  /** The unit of a rate that is divided by the rate of an older checkout. */
  public static final String BASELINE_RATIO = "of baseline";

  private static final String LINE_FORMAT = "| %-52s | %8s | %-16s | %-3s |%n";
  private static final double IDEAL_SLEEPING_RATE = 200 / 0.05;

  private final ResultTable table;
  private final StringBuilder lines = new StringBuilder();

  private PerformanceTargets(ResultTable table) {
    this.table = table;
  }

  /** Returns a Markdown table of the targets that the run measured, or an empty string. */
  public static String formatTargets(ResultTable table) {
    var targets = new PerformanceTargets(table);
    targets.addQueueTargets();
    targets.addSchedulingTargets();
    return targets.lines.isEmpty()
        ? ""
        : String.format("%n" + LINE_FORMAT, "Measure", "Measured", "Target", "Met")
            + String.format(LINE_FORMAT, "---", "--:", "---", "---")
            + targets.lines;
  }

  private void addQueueTargets() {
    addMinTarget(
        "100 per commit, over the best peer", getRatioToPeer(Scenario.BATCH, SendMode.BATCH), 3);
    addMinTarget(
        "One per commit, over the best peer", getRatioToPeer(Scenario.SINGLE, SendMode.SINGLE), 2);
    addMinTarget(
        "100 per commit from a JMS client, over the best peer",
        getRatioToPeer(Scenario.JMS_BATCH, SendMode.BATCH),
        2.5);
    addMinTarget(
        "One per commit from a JMS client, over the best peer",
        getRatioToPeer(Scenario.JMS_SINGLE, SendMode.SINGLE),
        1.7);
    addMinTarget(
        "Transactional worker, over the textbook's",
        getRate(Scenario.TRANSACTIONAL) / getRate(Scenario.TEXTBOOK),
        2);
    addMaxTarget("Idle pick-up p50, over db-scheduler's", getPickupRatio(Measurement.P50), 0.5);
    addMaxTarget("Idle pick-up p99, over db-scheduler's", getPickupRatio(Measurement.P99), 0.5);
    addMaxTarget("Round trip p99, ms", getWaybillMedian(Scenario.ROUND_TRIP, Measurement.P99), 5);
    addMaxTarget(
        "Round trip p99 beside a running backlog, ms",
        getWaybillMedian(Scenario.ROUND_TRIP_BACKLOG, Measurement.P99),
        25);
    addMinTarget(
        "Jobs that sleep 50 ms, share of the ideal rate",
        getRate(Scenario.SLEEPERS) / IDEAL_SLEEPING_RATE,
        0.95);
    addMaxTarget("PostgreSQL over H2, one per commit", getRatioToH2(Scenario.SINGLE), 1.5);
    addMaxTarget("PostgreSQL over H2, 100 per commit", getRatioToH2(Scenario.BATCH), 1.5);
    addMaxTarget(
        "Cost per job with ten times the jobs",
        getRate(Scenario.JOBS_100K) / getRate(Scenario.JOBS_1M),
        1.3);
    addMaxTarget(
        "Cost per job with ten times the history",
        getRate(Scenario.HISTORY_TENTH) / getRate(Scenario.HISTORY_FULL),
        1.3);
    addMaxTarget(
        "Cost per job with ten times the queues",
        getRate(Scenario.QUEUES_100) / getRate(Scenario.QUEUES_1000),
        1.3);
  }

  private void addSchedulingTargets() {
    addMinTarget(
        "Holds stored per second",
        getRate(SchedulingScenarios.HOLD_STORE),
        SchedulingScenarios.TARGET_HOLD_RATE);
    addMinTarget(
        "Holds released per second",
        getRate(SchedulingScenarios.HOLD_RELEASE),
        SchedulingScenarios.TARGET_HOLD_RATE);
    addMaxTarget(
        "Lateness of a due job p99, ms",
        getWaybillMedian(SchedulingScenarios.DUE_LATENESS, Measurement.P99),
        250);
    addMaxTarget(
        "Jobs that start before another tenant's job",
        getWaybillMedian(Scenario.FAIR_START, SchedulingScenarios.EARLIER_STARTS),
        0);
    addMaxTarget(
        "Cost per job with 100,000 fairness keys, over 10",
        getRate(SchedulingScenarios.FEW_KEYS) / getRate(SchedulingScenarios.MANY_KEYS),
        2);
    addMinTarget(
        "Three-step workflows, over DBOS's",
        getRate(Scenario.WORKFLOWS) / table.getBestPeerRate(Scenario.WORKFLOWS.toString()),
        3);
    addMaxTarget(
        "A join's start after its last member p99, ms",
        getWaybillMedian(Scenario.JOIN, Measurement.P99),
        250);
    addMinTarget(
        "One per commit, over the baseline's",
        getWaybillMedian(Scenario.SINGLE, BASELINE_RATIO),
        0.95);
    addMinTarget(
        "100 per commit, over the baseline's",
        getWaybillMedian(Scenario.BATCH, BASELINE_RATIO),
        0.95);
  }

  private double getRatioToPeer(Scenario scenario, SendMode sendMode) {
    return getRate(scenario) / table.getBestPeerRate(sendMode.getScenarioName());
  }

  private double getRatioToH2(Scenario scenario) {
    return getRate(scenario)
        / table.getMedian(scenario.toString(), ResultTable.ON_H2, Measurement.RATE);
  }

  private double getPickupRatio(String unit) {
    return getWaybillMedian(Scenario.PICK_UP, unit)
        / table.getMedian(Scenario.PICK_UP.toString(), "db-scheduler", unit);
  }

  private double getRate(Scenario scenario) {
    return getRate(scenario.toString());
  }

  private double getRate(String row) {
    return getWaybillMedian(row, Measurement.RATE);
  }

  private double getWaybillMedian(Scenario scenario, String unit) {
    return getWaybillMedian(scenario.toString(), unit);
  }

  private double getWaybillMedian(String row, String unit) {
    return table.getMedian(row, ResultTable.WAYBILL, unit);
  }

  private void addMinTarget(String measure, double value, double target) {
    addLine(measure, value, "at least " + target, value >= target);
  }

  private void addMaxTarget(String measure, double value, double target) {
    addLine(measure, value, "at most " + target, value <= target);
  }

  private void addLine(String measure, double value, String target, boolean met) {
    if (!Double.isNaN(value)) {
      lines.append(
          String.format(
              LINE_FORMAT,
              measure,
              String.format(Locale.ROOT, "%.2f", value),
              target,
              met ? "yes" : "no"));
    }
  }
}
