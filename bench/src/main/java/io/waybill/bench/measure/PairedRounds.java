package io.waybill.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The rounds of two systems. Rounds with the same index have the same size, and were adjacent. */
public record PairedRounds(List<Round> current, List<Round> baseline) {
  /** Warms both workloads up and measures them. The system that runs first alternates. */
  public static PairedRounds measurePairs(
      RoundTiming timing, int step, Workload currentWorkload, Workload baselineWorkload)
      throws Exception {
    List<Round> current = new ArrayList<>();
    List<Round> baseline = new ArrayList<>();
    timing.measureRounds(
        step,
        jobCount ->
            Round.of(
                jobCount,
                () -> {
                  if (current.size() % 2 == 0) {
                    current.add(currentWorkload.runRound(jobCount));
                    baseline.add(baselineWorkload.runRound(jobCount));
                  } else {
                    baseline.add(baselineWorkload.runRound(jobCount));
                    current.add(currentWorkload.runRound(jobCount));
                  }
                }));
    int firstMeasured = current.size() - timing.getRoundCount();
    return new PairedRounds(
        current.subList(firstMeasured, current.size()),
        baseline.subList(firstMeasured, baseline.size()));
  }

  /** Returns the median, over the pairs, of the current rate divided by the baseline's. */
  public double getMedianRatio() {
    return IntStream.range(0, current.size())
        .mapToDouble(index -> current.get(index).getRate() / baseline.get(index).getRate())
        .sorted()
        .toArray()[current.size() / 2];
  }
}
