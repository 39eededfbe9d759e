package io.waybill.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MeasureTest {
  @Test
  void roundsGrowToTheirTimeDuringTheWarmUp() throws Exception {
    List<Integer> sizes = new ArrayList<>();

    List<Round> measured =
        RoundTiming.LONG.measureRounds(
            100,
            jobs -> {
              sizes.add(jobs);
              return new Round(jobs, Duration.ofMillis(jobs / 10), List.of());
            });

    assertThat(sizes).startsWith(400, 8000);
    // Seven rounds of three seconds fill the warm-up, and three are measured.
    assertThat(sizes.subList(2, sizes.size())).hasSize(10).containsOnly(30_000);
    assertThat(measured).hasSize(3);
  }

  @Test
  void percentilesAreByNearestRank() {
    var round =
        new Round(
            200,
            Duration.ofSeconds(1),
            LongStream.range(0, 200).map(i -> (200 - i) * 1_000_000).boxed().toList());

    assertThat(round.getPercentileMillis(50)).isEqualTo(100);
    assertThat(round.getPercentileMillis(99)).isEqualTo(198);
  }

  @Test
  void theRatioComparesMediansWithTheBestPeerOfTheSameScenario() {
    var table = new ResultTable();
    table.add("single", "slow", createOneSecondRounds(100, 100, 900));
    table.add("single", "fast", createOneSecondRounds(300, 200, 100));
    table.add("batch", "fast", createOneSecondRounds(5000, 5000, 5000));
    table.add("single", ResultTable.WAYBILL, createOneSecondRounds(900, 100, 500));

    assertThat(table.formatRatio("single")).isEqualTo("single=2.50");
  }

  @Test
  void pairedRoundsYieldTheMedianOfTheirRatios() throws Exception {
    var order = new StringBuilder();
    PairedRounds rounds =
        PairedRounds.measurePairs(
            RoundTiming.SMOKE,
            100,
            jobCount -> {
              order.append("current ");
              return new Round(jobCount, Duration.ofSeconds(5), List.of());
            },
            jobCount -> {
              order.append("baseline");
              return new Round(jobCount, Duration.ofSeconds(4), List.of());
            });

    assertThat(order).hasToString("current baseline");
    assertThat(rounds.getMedianRatio()).isEqualTo(0.8);
    assertThat(
            new PairedRounds(
                    createOneSecondRounds(90, 400, 300), createOneSecondRounds(100, 200, 600))
                .getMedianRatio())
        .isEqualTo(0.9);
  }

  @Test
  void onlyTheMeasuredTargetsAreListed() {
    var table = new ResultTable();
    assertThat(PerformanceTargets.formatTargets(table)).isEmpty();

    table.add("workflows", "DBOS", createOneSecondRounds(100));
    table.add("workflows", ResultTable.WAYBILL, createOneSecondRounds(250));
    table.add("hold-store", ResultTable.WAYBILL, createOneSecondRounds(20_000));

    assertThat(PerformanceTargets.formatTargets(table).replaceAll(" +", " ").lines().skip(3))
        .containsExactly(
            "| Holds stored per second | 20000.00 | at least 20000.0 | yes |",
            "| Three-step workflows, over DBOS's | 2.50 | at least 3.0 | no |");
  }

  private static List<Round> createOneSecondRounds(Integer... jobs) {
    return List.of(jobs).stream()
        .map(count -> new Round(count, Duration.ofSeconds(1), List.of()))
        .toList();
  }
}
