package io.waybill.server.history.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.throttle.SendIntervals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BacklogTest {
  @Test
  void largestQueueIsDeferredExceptForItsMoves() {
    Map<JobId, List<LedgerEvent>> batch = createJobs("flood", 1000, Details.NONE);
    Map<JobId, List<LedgerEvent>> expected = createJobs("idle", 150, Details.NONE);
    expected.putAll(createJobs("flood", 1, Details.NONE.withLogLine("Moved from idle by admin")));
    batch.putAll(expected);
    assertThat(DeferralPolicy.removeExcess(batch, 25, Set.of())).hasSize(1000);
    assertThat(batch).isEqualTo(expected);
  }

  @Test
  void batchWithinTheLimitIsNotDeferred() {
    assertThat(DeferralPolicy.removeExcess(createJobs("a", 500, Details.NONE), 500, Set.of("a")))
        .isEmpty();
  }

  @Test
  void flushWaitsOnlyForTheEventsInItsScope() {
    var index = new BacklogIndex(0);
    Map<JobId, List<LedgerEvent>> first = createJobs("a", 50_000, Details.NONE);
    index.appendMessage(first);
    index.appendMessage(createJobs("B", 1, Details.NONE));
    assertThat(first.keySet())
        .allMatch(id -> index.findLastPosition(new FlushScope.OfJob(id)) >= 1);
    assertThat(index.findLastPosition(FlushScope.ofQueue("idle"))).isZero();
    assertThat(index.findLastPosition(new FlushScope.OfJob(new JobId(new UUID(1, 2))))).isZero();

    index.removeMessage(first);
    assertThat(index.isWritten(index.findLastPosition(FlushScope.ofQueue("a")))).isTrue();
    assertThat(index.isWritten(index.findLastPosition(FlushScope.ofQueue("b")))).isFalse();
    assertThat(index.getJobCounts()).isEqualTo(Map.of("B", 1L));
  }

  @Test
  void tokenCarriesItsScope() {
    for (FlushScope scope :
        List.of(
            FlushScope.ALL,
            FlushScope.UNDEFERRED,
            FlushScope.ofQueues(List.of("a", "job")),
            new FlushScope.OfJob(JobIdGenerator.nextId()))) {
      assertThat(FlushScope.parseToken(FlushScope.createToken(scope))).isEqualTo(scope);
    }
  }

  @Test
  void lagSettlesAtAFewSecondsWhileTheWriterStaysBusy() {
    // Each job costs two rows, and up to six nodes and brokers admit jobs separately.
    for (int pacerCount = 1; pacerCount <= 6; pacerCount++) {
      var controller = new ThrottleController();
      double rowCount = 0;
      for (int round = 0; round < 400; round++) {
        SendIntervals intervals =
            controller.computeIntervals(Map.of("flood", (long) rowCount), 1e6);
        double sendsPerSecond = Math.min(3000, pacerCount * 1e9 / intervals.nanosPerJob());
        rowCount = Math.max(0, rowCount + 0.5 * (2 * sendsPerSecond - 1000));
        if (round > 300) {
          assertThat(rowCount / 1000).isBetween(1.0, 6.0);
        }
      }
    }
  }

  @Test
  void longCatchUpLeavesTheLargestQueueAQuarterOfTheRateAndOthersUnthrottled() {
    var controller = new ThrottleController();
    controller.computeIntervals(Map.of("flood", 1_000_000L, "idle", 300L), 1e6);
    SendIntervals intervals = SendIntervals.NONE;
    for (long jobCount = 999_000; jobCount > 990_000; jobCount -= 1000) {
      intervals = controller.computeIntervals(Map.of("flood", jobCount, "idle", 300L), 1e6);
    }
    assertThat(intervals).isEqualTo(new SendIntervals(Set.of("flood"), 4_000_000));
  }

  @Test
  void batchesStayShortIfRowsAreSlowAndGrowIfCommitsAreSlow() {
    assertThat(simulateBatchSizes(0, 10_000_000)).allMatch(rowCount -> rowCount <= 100);
    assertThat(simulateBatchSizes(1_000_000_000, 20_000)).allMatch(rowCount -> rowCount >= 5000);
    assertThat(simulateBatchSizes(0, 100_000)).containsOnly(4000);
  }

  /** Returns the batch sizes after the estimate has settled. */
  private static List<Integer> simulateBatchSizes(long nanosPerCommit, long nanosPerRow) {
    var writeRate = new WriteRate(TimeSource.SYSTEM);
    List<Integer> rowCounts = new ArrayList<>();
    for (int round = 0; round < 40; round++) {
      int rowCount = writeRate.getBatchRowLimit();
      rowCounts.add(rowCount);
      writeRate.recordWrite(rowCount, nanosPerCommit + rowCount * nanosPerRow);
    }
    return rowCounts.subList(20, 40);
  }

  private static Map<JobId, List<LedgerEvent>> createJobs(
      String queue, int count, Details details) {
    Map<JobId, List<LedgerEvent>> jobs = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      var id = new JobId(JobIdGenerator.hash(queue + count + "/" + i));
      jobs.put(
          id, List.of(new Changed(1, id, queue, 0, JobState.WAITING, null, details, Body.NONE)));
    }
    return jobs;
  }
}
