package io.waybill.bench.measure;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One line of the result table.
 *
 * @param jobCount the number of jobs in each round
 */
public record Measurement(
    String scenario,
    String system,
    String unit,
    double median,
    double min,
    double max,
    int jobCount) {
  static final String RATE = "jobs/s";
  static final String P50 = "ms p50";
  static final String P99 = "ms p99";

  /** A rate, or the p50 and p99 if the rounds measured latencies. */
  public static List<Measurement> of(String scenario, String system, List<Round> rounds) {
    if (rounds.get(0).latencies().isEmpty()) {
      return List.of(of(scenario, system, RATE, rounds, Round::getRate));
    }
    return List.of(
        of(scenario, system, P50, rounds, round -> round.getPercentileMillis(50)),
        of(scenario, system, P99, rounds, round -> round.getPercentileMillis(99)));
  }

  private static Measurement of(
      String scenario,
      String system,
      String unit,
      List<Round> rounds,
      ToDoubleFunction<Round> value) {
    double[] sorted = rounds.stream().mapToDouble(value).sorted().toArray();
    return new Measurement(
        scenario,
        system,
        unit,
        sorted[sorted.length / 2],
        sorted[0],
        sorted[sorted.length - 1],
        rounds.get(0).jobCount());
  }
}
