package io.waybill.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Prints measurements in Markdown as they arrive, and compares Waybill with its peers. */
public final class ResultTable {
  /** The system that the others are compared with. */
  public static final String WAYBILL = "Waybill";

  /** The same with its history in the embedded database. */
  public static final String ON_H2 = WAYBILL + " on H2";

  private static final String LINE_FORMAT = "| %-26s | %-13s | %9s | %-12s | %19s | %12s |%n";

  private final List<Measurement> measurements = new ArrayList<>();

  /** Prints one scenario's rounds. */
  public void add(String scenario, String system, List<Round> rounds) {
    Measurement.of(scenario, system, rounds).forEach(this::add);
  }

  /** Prints a value that is sampled once. */
  public void addValue(String scenario, String system, String unit, double value) {
    add(new Measurement(scenario, system, unit, value, value, value, 0));
  }

  private void add(Measurement measurement) {
    if (measurements.isEmpty()) {
      System.out.printf(LINE_FORMAT, "Row", "System", "Median", "Unit", "Spread", "Jobs/round");
      System.out.printf(LINE_FORMAT, "---", "---", "--:", "---", "--:", "--:");
    }
    measurements.add(measurement);
    System.out.printf(
        LINE_FORMAT,
        measurement.scenario(),
        measurement.system(),
        formatNumber(measurement.median()),
        measurement.unit(),
        measurement.min() == measurement.max()
            ? ""
            : formatNumber(measurement.min()) + " - " + formatNumber(measurement.max()),
        measurement.jobCount() == 0
            ? ""
            : String.format(Locale.ROOT, "%,d", measurement.jobCount()));
  }

  /** Waybill's median over the best peer's, as {@code row=R}. */
  public String formatRatio(String scenario) {
    return String.format(
        Locale.ROOT,
        "%s=%.2f",
        scenario,
        getMedian(scenario, WAYBILL, Measurement.RATE) / getBestPeerRate(scenario));
  }

  double getBestPeerRate(String scenario) {
    return findRates(scenario).stream()
        .filter(measurement -> !measurement.system().startsWith(WAYBILL))
        .mapToDouble(Measurement::median)
        .max()
        .orElse(Double.NaN);
  }

  List<Measurement> findRates(String scenario) {
    return findMeasurements(scenario, Measurement.RATE).toList();
  }

  /** Returns NaN if the run did not measure the row. */
  double getMedian(String scenario, String system, String unit) {
    return findMeasurements(scenario, unit)
        .filter(measurement -> measurement.system().equals(system))
        .findFirst()
        .map(Measurement::median)
        .orElse(Double.NaN);
  }

  private Stream<Measurement> findMeasurements(String scenario, String unit) {
    return measurements.stream()
        .filter(measurement ->
            measurement.scenario().equals(scenario) && measurement.unit().equals(unit));
  }

  private static String formatNumber(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.2f" : "%,.0f", value);
  }
}
