package io.waybill.bench.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A scenario's warm-up time and round duration. Rounds are sized by time, so that fast and slow
 * systems run equally long.
 */
public enum RoundTiming {
  /**
   * For the scenarios that are compared between systems, and any scenario that runs on a cold
   * server.
   */
  LONG(Duration.ofSeconds(22), Duration.ofSeconds(3), 3),
  /** For a scenario whose own code is cold, on an otherwise warm server. */
  MEDIUM(Duration.ofSeconds(7), Duration.ofMillis(1500), 3),

  /** For a scenario that runs mostly the code of earlier ones. */
  SHORT(Duration.ofMillis(1500), Duration.ofSeconds(1), 3),

  /** For a scenario that differs from the previous one only in its input. */
  BRIEF(Duration.ofMillis(600), Duration.ofMillis(500), 3),

  /** For two servers that alternate. The times cover one round of each. */
  PAIRED(Duration.ofSeconds(30), Duration.ofSeconds(3), 11),
  /** One tiny round, which shows that a scenario works but does not measure its speed. */
  SMOKE(Duration.ZERO, Duration.ZERO, 1);

  private static final int INITIAL_STEPS = 4;
  private static final int MAX_GROWTH_FACTOR = 20;
  private static final int MAX_STEPS = 10_000;

  private final Duration warmUp;
  private final Duration roundTime;
  private final int roundCount;

  RoundTiming(Duration warmUp, Duration roundTime, int roundCount) {
    this.warmUp = warmUp;
    this.roundTime = roundTime;
    this.roundCount = roundCount;
  }

  /**
   * Warms the load up, and returns its measured rounds. Every round has a multiple of {@code step}
   * jobs, and at most 10,000 steps.
   */
  public List<Round> measureRounds(int step, Workload workload) throws Exception {
    int steps = INITIAL_STEPS;
    Duration remainingWarmUp = warmUp;
    // Stopping within half a round brings whole rounds closest to the warm-up time.
    while (remainingWarmUp.compareTo(roundTime.dividedBy(2)) > 0) {
      Round round = workload.runRound(steps * step);
      remainingWarmUp = remainingWarmUp.minus(round.time());
      long stepsPerRoundTime = steps * roundTime.toNanos() / round.time().toNanos();
      steps =
          (int)
              Math.max(
                  INITIAL_STEPS,
                  Math.min(stepsPerRoundTime, Math.min(steps * MAX_GROWTH_FACTOR, MAX_STEPS)));
    }
    List<Round> measured = new ArrayList<>();
    for (int i = 0; i < roundCount; i++) {
      measured.add(workload.runRound(steps * step));
    }
    return measured;
  }

  /** How many rounds are measured. */
  public int getRoundCount() {
    return roundCount;
  }

  /** The size of a round that is not sized by time. */
  public int getJobCount(int jobCount) {
    return this == SMOKE ? 1000 : jobCount;
  }
}
