package io.waybill.server.history.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EventMergerTest {
  private static final JobId ID = JobIdGenerator.nextId();
  private static final Failure FAILURE = Failure.of("Jam", "tray 2");
  private static final LedgerEvent SUBMITTED =
      new LedgerEvent.Submitted(
          1,
          List.of("printing"),
          new JobMetadata(ID, "print", "erp", 0, 1, 0, Headers.NONE),
          Body.of("order"));

  private static final List<LedgerEvent> LIFE_CYCLE_EVENTS =
      List.of(
          SUBMITTED,
          createChange(
              11,
              0,
              JobState.RUNNING,
              new AttemptRecord(0, 1, "a", HybridClock.toInstant(10), null, null)),
          createChange(12, 0, JobState.RETRYING, createAttempt(0, 1, 10, FAILURE)),
          createChange(21, 0, JobState.FAILED, createAttempt(0, 2, 20, FAILURE)),
          createChange(30, 1, JobState.WAITING, null)
              .withDetails(Details.NONE.withLogLine("Retried by admin")),
          createChange(41, 1, JobState.SUCCEEDED, createAttempt(1, 1, 40, null))
              .withBody(Body.of("receipt")));

  private static AttemptRecord createAttempt(int run, int number, long start, Failure error) {
    return new AttemptRecord(
        run, number, "a", HybridClock.toInstant(start), Duration.ofNanos(1000), error);
  }

  private static Changed createChange(
      long timestamp, int run, JobState state, AttemptRecord attempt) {
    return new Changed(timestamp, ID, "printing", run, state, attempt, Details.NONE, Body.NONE);
  }

  private static JobRecord mergeEvents(List<LedgerEvent> events) {
    JobRow row = EventMerger.createRow(ID);
    events.forEach(event -> new EventMerger().applyEvent(row, event));
    return JobRecordMapper.toJobRecord(row, Caller.WAYBILL);
  }

  @Example
  void eventsMergeIntoTheJobRecord() {
    JobRecord job = mergeEvents(LIFE_CYCLE_EVENTS);
    assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(job.attempts())
        .extracting(AttemptRecord::error)
        .containsExactly(FAILURE, FAILURE, null);
    assertThat(job.result().size()).isEqualTo(7);
    assertThat(job.error()).isNull();
  }

  @Property(seed = "1", tries = 500)
  void eventsMayRepeatAndComeInAnyOrder(@ForAll long seed) {
    List<LedgerEvent> events = new ArrayList<>(LIFE_CYCLE_EVENTS);
    events.addAll(LIFE_CYCLE_EVENTS);
    Collections.shuffle(events, new Random(seed));
    assertThat(mergeEvents(events)).isEqualTo(mergeEvents(LIFE_CYCLE_EVENTS));
  }

  @Example
  void successTakesPrecedenceOverExpiry() {
    JobRecord job =
        mergeEvents(
            List.of(
                SUBMITTED,
                createChange(5, 0, JobState.SUCCEEDED, createAttempt(0, 1, 4, null)),
                createChange(9, 0, JobState.EXPIRED, null)));
    assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
  }

  @Example
  void lateEventOfADeletedJobIsNotMergedIntoTheNextJobWithItsKey() {
    JobRow row = EventMerger.createRow(ID);
    new EventMerger().applyEvent(row, createChange(5, 0, JobState.EXPIRED, null));
    var submitted = (LedgerEvent.Submitted) SUBMITTED;
    LedgerEvent anHourLater =
        new LedgerEvent.Submitted(
            3_600_000_000L, submitted.queues(), submitted.metadata(), submitted.body());

    assertThat(EventMerger.isOrphanRow(row, List.of(anHourLater))).isTrue();
    assertThat(EventMerger.isOrphanRow(row, List.of(SUBMITTED))).isFalse();
    new EventMerger().applyEvent(row, SUBMITTED);
    assertThat(EventMerger.isOrphanRow(row, List.of(anHourLater))).isFalse();
  }
}
