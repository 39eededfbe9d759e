package io.waybill.bench.scenario;

import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The scenarios that measure holds, fairness keys and joins. Each adds its own rows. */
public record SchedulingScenarios(BenchAppClient app, ResultTable table, String system) {
  /** The rate at which delayed jobs are stored. */
  public static final String HOLD_STORE = "hold-store";

  /** The rate at which they run once they are due. */
  public static final String HOLD_RELEASE = "hold-release";

  /** The time from a job's due time to its start. */
  public static final String DUE_LATENESS = "due-lateness";

  /** The rate with 10 fairness keys. */
  public static final String FEW_KEYS = "fairness-keys-10";

  /** The rate with 100,000 fairness keys. */
  public static final String MANY_KEYS = "fairness-keys-100k";

  /** The unit of {@link Scenario#FAIR_START}. */
  public static final String EARLIER_STARTS = "jobs, max";

  /** The target of {@link #HOLD_STORE} and {@link #HOLD_RELEASE}, in jobs per second. */
  public static final int TARGET_HOLD_RATE = 20_000;

  private static final int HOLD_COUNT = 1_000_000;
  private static final int DUE_JOB_COUNT = 2000;
  private static final Duration LATENESS_TIME = Duration.ofSeconds(4);
  private static final int SLOT_COUNT = 8;
  private static final int FAIR_JOB_COUNT = 20;
  private static final int MEMBER_COUNT = 16;

  /**
   * Stores delayed jobs, measures the lateness of other jobs beside them, and drains them. They are
   * due once a server that meets the target has finished the first two parts.
   */
  void measureHolds(RoundTiming timing) throws Exception {
    int holdCount = timing.getJobCount(HOLD_COUNT);
    int dueJobCount = timing.getJobCount(DUE_JOB_COUNT);
    String queue = app.createWorkerQueue();
    Instant dueAt =
        Instant.now().plusMillis(1000L * holdCount / TARGET_HOLD_RATE).plus(LATENESS_TIME);
    addRound(
        HOLD_STORE,
        Round.of(
            holdCount,
            () ->
                app.runCommand(
                    "scheduling/store-delayed", queue, holdCount, dueAt.toEpochMilli())));
    // The queue was paused until now, so a slow store does not shorten the measured release.
    Instant releasedAt = Collections.max(List.of(dueAt, Instant.now()));
    addRound(
        DUE_LATENESS,
        Round.ofLatencies(() -> app.queryNumbers("scheduling/lateness", queue, dueJobCount)));
    Thread.sleep(Duration.between(Instant.now(), releasedAt));
    app.runCommand("queues/await-workers", holdCount);
    app.awaitSucceeded(queue, holdCount + dueJobCount);
    addRound(
        HOLD_RELEASE, new Round(holdCount, Duration.between(releasedAt, Instant.now()), List.of()));
  }

  void measureFairStart(RoundTiming timing) throws Exception {
    int backlogSize = timing.getJobCount(1_000_000);
    String queue = app.createQueue(app.generateName("idle"), "concurrency=" + SLOT_COUNT);
    List<Long> earlierStarts =
        app.queryNumbers("scheduling/fair-start", queue, SLOT_COUNT, backlogSize, FAIR_JOB_COUNT);
    table.addValue(
        Scenario.FAIR_START.toString(),
        system,
        EARLIER_STARTS,
        Collections.max(earlierStarts).doubleValue());
    app.awaitProcessed(queue, backlogSize + FAIR_JOB_COUNT);
  }

  /** The rounds alternate, after one warm-up round. With many keys, each has two jobs. */
  void measureFairnessKeys(RoundTiming timing) throws Exception {
    int keyCount = timing.getJobCount(100_000);
    List<Round> fewKeyRounds = new ArrayList<>();
    List<Round> manyKeyRounds = new ArrayList<>();
    measureKeyedBacklog(2 * keyCount, keyCount);
    for (int i = 0; i < timing.getRoundCount(); i++) {
      manyKeyRounds.add(measureKeyedBacklog(2 * keyCount, keyCount));
      fewKeyRounds.add(measureKeyedBacklog(2 * keyCount, 10));
    }
    table.add(FEW_KEYS, system, fewKeyRounds);
    table.add(MANY_KEYS, system, manyKeyRounds);
  }

  private Round measureKeyedBacklog(int jobCount, int keyCount) throws Exception {
    String queue = app.createWorkerQueue();
    return Round.of(
        jobCount,
        () -> {
          app.runCommand("scheduling/send-keyed", queue, jobCount, keyCount);
          app.awaitProcessed(queue, jobCount);
        });
  }

  void measureJoins(RoundTiming timing) throws Exception {
    int groupCount = timing == RoundTiming.SMOKE ? 5 : 100;
    String queue = app.createWorkerQueue();
    addRound(
        Scenario.JOIN.toString(),
        Round.ofLatencies(
            () -> app.queryNumbers("scheduling/join", queue, groupCount, MEMBER_COUNT)));
    app.awaitSucceeded(queue, groupCount * (MEMBER_COUNT + 1));
  }

  private void addRound(String row, Round round) {
    table.add(row, system, List.of(round));
  }
}
