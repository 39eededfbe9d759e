package io.waybill.server.history.store;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.EnumCodes;
import io.waybill.wire.event.LedgerEvent;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.event.LedgerEvent.Submitted;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobMetadata;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Applies events to a job's row; no other class modifies one. A row advances monotonically: by run,
 * then from unfinished to finished, then by time. Events may therefore be duplicated or arrive in
 * any order.
 */
public final class EventMerger {
  /** A body up to this size is stored inline in the job's row. */
  private static final int MAX_INLINE_BYTES = 2000;

  /** An upper bound on the clock skew between a broker and a node. */
  private static final long MAX_CLOCK_SKEW_MICROS = 60_000_000;

  private final Map<UUID, Body> largeBodies = new HashMap<>();

  /** Returns the bodies and results that did not fit in their rows. */
  public Map<UUID, Body> getLargeBodies() {
    return largeBodies;
  }

  public static JobRow createRow(JobId id) {
    var row = new JobRow();
    row.id = id.uuid();
    return row;
  }

  /**
   * Whether the row holds only a late event of a job that retention deleted, while {@code events}
   * start a new job with the same idempotency key.
   */
  public static boolean isOrphanRow(JobRow row, List<LedgerEvent> events) {
    return !row.isComplete()
        && events.stream()
            .anyMatch(event ->
                event instanceof Submitted submission
                    && submission.timestamp() - row.changedAt > MAX_CLOCK_SKEW_MICROS);
  }

  /** A Submitted event must name only this row's queue. */
  public void applyEvent(JobRow row, LedgerEvent event) {
    switch (event) {
      case Submitted submitted -> applySubmission(row, submitted);
      case LedgerEvent.Replaced(Submitted send) -> applyReplacement(row, send);
      case Changed changed -> applyChange(row, changed);
      case LedgerEvent.WorkflowEvent _ -> {}
      case LedgerEvent.GroupChanged _ ->
          throw new IllegalArgumentException("The event of a job group has no job row: " + event);
    }
  }

  private void applySubmission(JobRow row, Submitted event) {
    if (!row.isComplete()) {
      setContent(row, event);
    }
  }

  private void applyReplacement(JobRow row, Submitted send) {
    if (!row.isComplete() || send.timestamp() > row.submittedAt) {
      // Deletes an earlier body that was too large for the row.
      largeBodies.put(row.id, Body.NONE);
      row.body = null;
      setContent(row, send);
    }
  }

  private void setContent(JobRow row, Submitted event) {
    JobMetadata job = event.metadata();
    row.submittedAt = event.timestamp();
    row.action = job.action();
    row.submitter = job.submitter();
    row.decodedHeaders = job.headers();
    row.headers = job.headers().equals(Headers.NONE) ? null : job.headers().encode();
    row.bodyKind = EnumCodes.toCode(event.body().kind());
    row.bodyType = event.body().contentType();
    row.bodySize = event.body().size();
    Body stored = BodyCodec.toStoredForm(event.body());
    if (stored.size() <= MAX_INLINE_BYTES) {
      row.body = stored.bytes();
    } else {
      largeBodies.put(BodyStore.getBodyId(row), stored);
    }
    if (row.changedAt == 0) {
      row.queue = event.queues().getFirst();
      if (StartPolicy.getInitialState(
              Instant.ofEpochMilli(job.dueAt()), HybridClock.toInstant(event.timestamp()))
          == JobState.SCHEDULED) {
        row.state = JobState.SCHEDULED.toString();
        row.decodedAttemptLog =
            row.getAttemptLog().withDetails(Details.NONE.withDueAt(job.dueAt()), List.of());
      }
    }
  }

  private void applyChange(JobRow row, Changed event) {
    AttemptLog attemptLog = row.getAttemptLog();
    Details details = event.run() > row.run ? Details.NONE : attemptLog.details();
    Details incomingDetails = event.details();
    boolean isAdvance = advancesRow(row, event);
    if (isAdvance) {
      if (event.run() > row.run) {
        setResult(row, Body.NONE);
      }
      row.run = event.run();
      row.state = event.state().toString();
      row.queue = event.queue();
      row.changedAt = event.timestamp();
    }
    if (row.submittedAt == 0) {
      row.submittedAt = event.timestamp();
    }
    if (event.run() == row.run) {
      if (event.body().kind() != Body.Kind.NONE
          && EnumCodes.toBodyKind(row.resultKind) == Body.Kind.NONE) {
        setResult(row, event.body());
      }
      Details newerDetails = isAdvance ? incomingDetails : details;
      Details olderDetails = isAdvance ? details : incomingDetails;
      details =
          new Details(
              newerDetails.dueAt(),
              newerDetails.reason(),
              details.late() || incomingDetails.late(),
              details.dismissed() || incomingDetails.dismissed(),
              newerDetails.progress() == null ? olderDetails.progress() : newerDetails.progress(),
              details.log());
    }
    attemptLog = attemptLog.withDetails(details, incomingDetails.log());
    row.decodedAttemptLog =
        event.attempt() == null ? attemptLog : attemptLog.withAttempt(event.attempt());
  }

  private static boolean advancesRow(JobRow row, Changed event) {
    if (event.run() != row.run) {
      return event.run() > row.run;
    }
    int rankDifference = getRank(event.state()) - getRank(row.getJobState());
    return rankDifference != 0
        ? rankDifference > 0
        : !event.state().isFinished() && event.timestamp() > row.changedAt;
  }

  // A worker's actual outcome takes precedence over a state that was inferred without it.
  private static int getRank(JobState state) {
    return switch (state) {
      case SCHEDULED, WAITING, RUNNING, RETRYING -> 0;
      case EXPIRED -> 1;
      case CANCELLED -> 2;
      case INTERRUPTED -> 3;
      case FAILED -> 4;
      case SUCCEEDED -> 5;
    };
  }

  private void setResult(JobRow row, Body result) {
    row.resultKind = EnumCodes.toCode(result.kind());
    row.resultType = result.contentType();
    row.resultSize = result.size();
    Body stored = BodyCodec.toStoredForm(result);
    row.result = stored.size() <= MAX_INLINE_BYTES ? stored.bytes() : null;
    if (row.result == null) {
      largeBodies.put(BodyStore.getResultId(row), stored);
    }
  }
}
