package io.waybill.bench.peer;

import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.PickupLatency;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.bench.measure.Measurement;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.bench.measure.SendMode;
import io.waybill.bench.measure.Workload;
import io.waybill.bench.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * The main class of a peer's JVM. It prints each measured round as {@code SCENARIO JOBS NANOSECONDS
 * LATENCY...}.
 */
public final class PeerMain implements Workload {
  static final LongAdder PROCESSED_COUNT = new LongAdder();

  // 10 is the default of DBOS.
  private static final List<Integer> SMALLER_POOL_SIZES = List.of(24, 10);

  private final PeerDatabase database;
  private final Peer peer;
  private final SendMode sendMode;

  private PeerMain(PeerDatabase database, Peer peer, SendMode sendMode) {
    this.database = database;
    this.peer = peer;
    this.sendMode = sendMode;
  }

  /** Takes a {@link PeerSystem} and a {@link RoundTiming}. */
  public static void main(String[] args) throws Exception {
    // A failure must exit the JVM, even if the peer has left threads running.
    Thread.currentThread()
        .setUncaughtExceptionHandler((thread, failure) -> {
          thread.getThreadGroup().uncaughtException(thread, failure);
          System.exit(1);
        });
    PeerSystem system = PeerSystem.valueOf(args[0]);
    RoundTiming timing = RoundTiming.valueOf(args[1]);
    if (system == PeerSystem.DBOS) {
      measureWorkflows(timing);
    } else {
      measureSendModes(system == PeerSystem.DB_SCHEDULER, timing);
    }
    System.exit(0);
  }

  /** Prints the rounds of the fastest pool size. The first size also warms the JVM up. */
  private static void measureWorkflows(RoundTiming timing) throws Exception {
    try (var database = new PeerDatabase(/* rewriteBatches= */ false);
        Peer peer = new DbosPeer(database)) {
      var workload = new PeerMain(database, peer, SendMode.SINGLE);
      List<List<Round>> candidates = new ArrayList<>();
      candidates.add(timing.measureRounds(SendMode.STEP, workload));
      for (int poolSize : SMALLER_POOL_SIZES) {
        database.resizePool(poolSize);
        candidates.add(
            (timing == RoundTiming.SMOKE ? timing : RoundTiming.SHORT)
                .measureRounds(SendMode.STEP, workload));
      }
      printRounds(
          Scenario.WORKFLOWS.toString(),
          Collections.max(candidates, Comparator.comparingDouble(PeerMain::getMedianRate)));
    }
  }

  private static double getMedianRate(List<Round> rounds) {
    return Measurement.of("", "", rounds).getFirst().median();
  }

  private static void measureSendModes(boolean dbScheduler, RoundTiming timing) throws Exception {
    for (SendMode sendMode : SendMode.values()) {
      // JobRunr checks the row counts of its batches, which a rewritten batch does not report.
      try (var database = new PeerDatabase(/* rewriteBatches= */ dbScheduler);
          Peer peer =
              dbScheduler ? new DbSchedulerPeer(database, sendMode) : new JobRunrPeer(database)) {
        printRounds(
            sendMode.getScenarioName(),
            timing.measureRounds(SendMode.STEP, new PeerMain(database, peer, sendMode)));
        if (sendMode == SendMode.SINGLE && peer instanceof DbSchedulerPeer scheduler) {
          printRounds(
              Scenario.PICK_UP.toString(),
              (timing == RoundTiming.SMOKE ? timing : Scenario.PICK_UP.getTiming())
                  .measureRounds(
                      10,
                      jobCount ->
                          Round.ofLatencies(() ->
                              PickupLatency.measureLatencies(jobCount, scheduler::sendTimed))));
        }
      }
    }
  }

  private static void printRounds(String scenario, List<Round> rounds) {
    for (Round round : rounds) {
      System.out.print(scenario + " " + round.jobCount() + " " + round.time().toNanos());
      round.latencies().forEach(nanos -> System.out.print(" " + nanos));
      System.out.println();
    }
  }

  @Override
  public Round runRound(int jobCount) throws Exception {
    database.execute("truncate " + peer.getTableName() + " cascade");
    PROCESSED_COUNT.reset();
    long start = System.nanoTime();
    ClientThreads.repeatCall(jobCount / sendMode.getJobsPerCommit(), () -> peer.send(sendMode));
    Duration idle = ProgressMonitor.awaitCount("processed jobs", jobCount, PROCESSED_COUNT::sum);
    ProgressMonitor.awaitCount(
        "checks that found no unfinished job",
        1,
        () -> 1 - database.countRows(peer.getUnfinishedQuery() + " limit 1"));
    Duration time =
        Duration.ofNanos(System.nanoTime() - start).minus(peer.getExcludedIdleTime(idle));
    ProgressMonitor.assertCount(
        "rows in " + peer.getTableName(),
        peer.keepsHistory() ? jobCount : 0,
        database.countRows("select 1 from " + peer.getTableName()));
    peer.verifyRound(jobCount);
    return new Round(jobCount, time, List.of());
  }
}
