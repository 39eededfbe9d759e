package io.waybill.server.job.hold;

import io.waybill.Body;
import io.waybill.QueueSettings;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.JobRow;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import java.util.Objects;

/** A hold with its job's row. */
public record HeldJob(HoldRow hold, JobRow row, QueueSettings settings, TimeSource clock) {
  /** For transitions that need no body. */
  public JobTransitions createTransitions() {
    return createTransitions(toMetadata(), Body.NONE);
  }

  public JobTransitions createTransitions(Details details) {
    return new JobTransitions(hold.queue, settings, toMetadata(), Body.NONE, null, details, clock);
  }

  JobTransitions createTransitions(JobMetadata job, Body body) {
    return new JobTransitions(hold.queue, settings, job, body, clock);
  }

  /** The job as it was held, with the attempt number and the headers of its message. */
  JobMetadata toMetadata() {
    JobMetadata job = row.toMetadata(hold.run).withAttempt(hold.attempt, hold.getDueAt());
    Headers headers = Objects.requireNonNullElse(hold.findHeaders(), job.headers());
    // A batch's outcome may replace an item's expiry, which has already sent the handlers.
    return job.withHeaders(
        row.getJobState().isFinished()
            ? headers.withoutValue(InternalProperties.FAILURE_HANDLERS)
            : headers);
  }

  HoldCondition getCondition() {
    HoldCondition condition =
        hold.kind.equals(HoldRow.KIND_AFTER) ? HoldCondition.find(toMetadata()) : null;
    return condition == null ? new HoldCondition.Batch() : condition;
  }

  public boolean isHeld() {
    return hold.isActiveFor(row);
  }
}
