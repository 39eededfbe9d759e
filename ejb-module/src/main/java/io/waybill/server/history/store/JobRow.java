package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Right;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobMetadata;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A job in the history. Only {@link EventMerger} modifies it. */
@Entity
@Table(name = "job")
public class JobRow {
  static final String COLUMNS =
      "id,lane,submitted_at,changed_at,body_size,result_size,run,body_kind,result_kind,queue,action,submitter,state,body_type,result_type,headers,story,body,result";

  @Id UUID id = new UUID(0, 0);
  long submittedAt;
  long changedAt;
  long bodySize;
  long resultSize;
  int run;
  int bodyKind;
  int resultKind;
  String queue = "";
  String action = "";
  String submitter = "";
  String state = JobState.WAITING.toString();
  @Nullable String bodyType;
  @Nullable String resultType;
  byte @Nullable [] headers;
  // The encoded attempt log. Column names derive from the field names.
  byte @Nullable [] story;
  byte @Nullable [] body;
  byte @Nullable [] result;

  @Transient @Nullable Headers decodedHeaders;
  @Transient @Nullable AttemptLog decodedAttemptLog;

  @Nullable Object[] toColumnValues(long partitionId) {
    byte[] encodedAttemptLog = decodedAttemptLog == null ? story : decodedAttemptLog.encode();
    return new @Nullable Object[] {
      id,
      partitionId,
      submittedAt,
      changedAt,
      bodySize,
      resultSize,
      run,
      bodyKind,
      resultKind,
      queue,
      action,
      submitter,
      state,
      bodyType,
      resultType,
      headers,
      encodedAttemptLog,
      body,
      result
    };
  }

  public UUID getUuid() {
    return id;
  }

  public JobId getJobId() {
    return new JobId(id);
  }

  public String getQueue() {
    return queue;
  }

  public String getSubmitter() {
    return submitter;
  }

  public int getRun() {
    return run;
  }

  public long getSubmittedAt() {
    return submittedAt;
  }

  public long getChangedAt() {
    return changedAt;
  }

  public JobState getJobState() {
    return JobState.parse(state);
  }

  public boolean isVisibleTo(Caller caller) {
    return caller.canSeeJobs(queue, submitter);
  }

  /** A batch contains other submitters' jobs, so it is not owned by the user who released it. */
  public boolean isOwnedBy(Caller caller) {
    return caller.canTrackJobsOf(submitter) && !getDecodedHeaders().isBatch();
  }

  /** Whether the caller may see the body, the result, the properties and the error text. */
  public boolean isReadableBy(Caller caller) {
    return caller.hasRight(Right.VIEW_BODIES, queue) || isOwnedBy(caller);
  }

  /** False if later events have arrived but the Submitted event has not. */
  public boolean isComplete() {
    return !submitter.isEmpty();
  }

  public boolean isUnhandledFailure() {
    return getJobState().isFailure() && !getAttemptLog().details().dismissed();
  }

  /** Retention replaces a body with an empty array, and keeps its size. */
  public boolean isBodyDeleted() {
    return bodySize > 0 && body != null && body.length == 0;
  }

  boolean isResultDeleted() {
    return resultSize > 0 && result != null && result.length == 0;
  }

  public Headers getDecodedHeaders() {
    if (decodedHeaders == null) {
      decodedHeaders = headers == null ? Headers.NONE : Headers.decode(headers);
    }
    return decodedHeaders;
  }

  public AttemptLog getAttemptLog() {
    if (decodedAttemptLog == null) {
      decodedAttemptLog = story == null ? AttemptLog.EMPTY : AttemptLog.decode(story);
    }
    return decodedAttemptLog;
  }

  /** In epoch milliseconds, or 0 for no expiry. A manually retried job does not expire. */
  public long getExpiresAt() {
    return run == 0 ? getDecodedHeaders().expiresAt() : 0;
  }

  /** Returns the metadata with which the job would be enqueued for {@code runNumber}. */
  public JobMetadata toMetadata(int runNumber) {
    return new JobMetadata(
        getJobId(),
        action,
        submitter,
        runNumber,
        1,
        0,
        runNumber == 0 ? getDecodedHeaders() : getDecodedHeaders().withExpiresAt(0));
  }
}
