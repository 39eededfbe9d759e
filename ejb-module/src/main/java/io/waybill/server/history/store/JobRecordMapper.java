package io.waybill.server.history.store;

import io.waybill.Failure;
import io.waybill.JobRecord;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobRecord.Content;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.codec.EnumCodes;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.InternalProperties;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps a job row to the API's {@link JobRecord}. */
public final class JobRecordMapper {
  private static final Failure ABORTED_ATTEMPT_FAILURE =
      Failure.of("Cut off", "The server or consumer stopped before the attempt ended");

  private JobRecordMapper() {}

  /** Omits text supplied by the job's submitter or worker, unless the caller may read it. */
  public static JobRecord toJobRecord(JobRow row, Caller caller) {
    boolean readable = row.isReadableBy(caller);
    Headers headers = row.getDecodedHeaders();
    Headers visibleHeaders = readable ? headers : Headers.NONE;
    Details details = row.getAttemptLog().details();
    JobState state = row.getJobState();
    AttemptRecord latestAttempt = row.getAttemptLog().findLatestAttempt(row.run);
    List<AttemptRecord> attempts =
        row.getAttemptLog().attempts().stream()
            .map(attempt ->
                attempt.duration() != null
                        || (state == JobState.RUNNING && attempt.equals(latestAttempt))
                    ? attempt
                    : markAborted(attempt))
            .map(attempt -> readable ? attempt : redactError(attempt))
            .toList();
    return new JobRecord(
        row.getJobId(),
        row.queue,
        row.action,
        state,
        SubmitterIds.getName(row.submitter),
        headers.getCorrelationId(),
        visibleHeaders.getText(Property.LABEL),
        visibleHeaders.getOrderKey(),
        visibleHeaders.getReplyTo(),
        headers.priority(),
        visibleHeaders.getProperties(),
        new Content(EnumCodes.toBodyKind(row.bodyKind), row.bodyType, row.bodySize),
        new Content(EnumCodes.toBodyKind(row.resultKind), row.resultType, row.resultSize),
        HybridClock.toInstant(row.submittedAt),
        toInstant(details.dueAt()),
        toInstant(row.getExpiresAt()),
        latestAttempt == null ? null : latestAttempt.startedAt(),
        state.isFinished() ? HybridClock.toInstant(row.changedAt) : null,
        latestAttempt == null ? null : latestAttempt.duration(),
        row.run,
        attempts,
        readable ? getErrorSummary(row) : null,
        readable || details.progress() == null
            ? details.progress()
            : new JobRecord.Progress(details.progress().percent(), ""),
        readable ? details.log() : List.of(),
        headers.getJobId(InternalProperties.PARENT),
        headers.getJobId(InternalProperties.PUBLICATION),
        details.late(),
        details.dismissed());
  }

  public static @Nullable String getErrorSummary(JobRow row) {
    String reason = row.getAttemptLog().details().reason();
    AttemptRecord latestAttempt = row.getAttemptLog().findLatestAttempt(row.run);
    return reason != null || latestAttempt == null || latestAttempt.error() == null
        ? reason
        : latestAttempt.error().summary();
  }

  private static AttemptRecord redactError(AttemptRecord attempt) {
    Failure error = attempt.error();
    return new AttemptRecord(
        attempt.run(),
        attempt.number(),
        attempt.node(),
        attempt.startedAt(),
        attempt.duration(),
        error == null ? null : new Failure(error.type(), error.site(), "", ""));
  }

  private static AttemptRecord markAborted(AttemptRecord attempt) {
    return new AttemptRecord(
        attempt.run(),
        attempt.number(),
        attempt.node(),
        attempt.startedAt(),
        Duration.ZERO,
        ABORTED_ATTEMPT_FAILURE);
  }

  private static @Nullable Instant toInstant(long millis) {
    return millis == 0 ? null : Instant.ofEpochMilli(millis);
  }
}
