package io.waybill.bench.scenario;

import io.waybill.bench.load.Payloads;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import java.util.ArrayList;
import java.util.List;

/** The scenarios that measure the cost of ten times the jobs, the history or the queues. */
final class ScalingScenarios {
  private static final int JOBS_PER_ROUND = 100_000;

  private final BenchAppClient app;
  private final ResultTable table;
  private long fullHistorySize;

  ScalingScenarios(BenchAppClient app, ResultTable table) {
    this.app = app;
    this.table = table;
  }

  List<Round> measureBursts(int jobCount, int roundCount) throws Exception {
    List<Round> rounds = new ArrayList<>();
    for (int i = 0; i < roundCount; i++) {
      String queue = app.createWorkerQueue();
      rounds.add(
          Round.of(
              jobCount,
              () -> {
                app.sendJobs(queue, jobCount, Payloads.SMALL.length());
                app.awaitProcessed(queue, jobCount);
              }));
    }
    return rounds;
  }

  /**
   * The previous scenarios leave the batch path cold, which would bias the comparison in favour of
   * the larger burst.
   */
  List<Round> measureWarmedBursts(RoundTiming timing) throws Exception {
    measureBursts(timing.getJobCount(JOBS_PER_ROUND), 2 * timing.getRoundCount());
    return measureBursts(timing.getJobCount(JOBS_PER_ROUND), timing.getRoundCount());
  }

  List<Round> measureOnFullHistory(RoundTiming timing) throws Exception {
    fullHistorySize = app.getHistorySize();
    table.addValue(
        Scenario.HISTORY_FULL.toString(), ResultTable.WAYBILL, "rows", (double) fullHistorySize);
    return measureBursts(timing.getJobCount(JOBS_PER_ROUND), timing.getRoundCount());
  }

  /** The middle round starts with a tenth of the rows that the full history had. */
  List<Round> measureOnTenthOfHistory(RoundTiming timing) throws Exception {
    app.emptyHistory();
    measureBursts(
        (int) Math.max(1, (fullHistorySize / 10 - timing.getJobCount(JOBS_PER_ROUND)) / 100) * 100,
        1);
    return measureBursts(timing.getJobCount(JOBS_PER_ROUND), timing.getRoundCount());
  }

  /** Each commit of 100 jobs goes to the next queue. */
  List<Round> measureAcrossQueues(RoundTiming timing, int maxQueueCount) throws Exception {
    int jobCount = timing.getJobCount(JOBS_PER_ROUND);
    int queueCount = Math.min(maxQueueCount, jobCount / 100);
    String prefix = app.generateName("idle") + "-";
    long initialThreadCount = app.queryNumbers("jvm/threads").get(0);
    for (int i = 0; i < queueCount; i++) {
      app.createQueue(prefix + i);
    }
    table.addValue(
        "queues-" + maxQueueCount,
        ResultTable.WAYBILL,
        "more threads",
        (double) (app.queryNumbers("jvm/threads").get(0) - initialThreadCount));
    List<Round> rounds = new ArrayList<>();
    // The first round is the warm-up.
    for (int round = 1; round <= timing.getRoundCount() + 1; round++) {
      int total = round * jobCount;
      rounds.add(
          Round.of(
              jobCount,
              () -> {
                app.runCommand("facade/spread", prefix, queueCount, jobCount);
                app.runCommand("queues/await-workers", total);
                app.runCommand("queues/await-all", prefix, total);
              }));
    }
    for (int i = 0; i < queueCount; i++) {
      app.expectSucceeded(prefix + i, rounds.size() * jobCount / queueCount);
    }
    return rounds.subList(1, rounds.size());
  }
}
