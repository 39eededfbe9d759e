package io.waybill.server.job.hold;

import io.waybill.JobId;
import io.waybill.server.history.store.JobRow;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.HybridClock;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A hold: the condition that one job waits for. */
@Entity
@Table(name = "job_hold")
public class HoldRow {
  /** As {@link #checkAt}: only a change of what the hold waits for needs an evaluation. */
  static final long NEVER = Long.MAX_VALUE;

  /** The hold waits for the {@link HoldCondition} in its headers. */
  static final String KIND_AFTER = "after";

  static final String KIND_COLLECTED = "collected";

  @Id UUID jobId = new UUID(0, 0);
  long messageId;
  String kind = "";
  @Nullable UUID waitsFor;
  String queue = "";
  int run;
  long heldAt;
  long readyAt;
  long expiresAt;
  long checkAt;
  int attempt;
  byte @Nullable [] headers;

  @Transient @Nullable Headers decodedHeaders;

  /** Returns the headers that the job was held with, or null if they are those of its row. */
  @Nullable Headers findHeaders() {
    if (decodedHeaders == null && headers != null) {
      decodedHeaders = Headers.decode(headers);
    }
    return decodedHeaders;
  }

  JobId toJobId() {
    return new JobId(jobId);
  }

  /** Unique, and increasing in arrival order. */
  public long getHeldAt() {
    return heldAt;
  }

  /** In epoch milliseconds; 0 if the job is due. */
  long getDueAt() {
    return readyAt > HybridClock.nextTimestamp() ? readyAt / 1000 : 0;
  }

  /**
   * False once the job has been released, moved or finished, even if a crash left this hold row in
   * place.
   */
  boolean isActiveFor(JobRow row) {
    return matchesRun(row) && !row.getJobState().isFinished() && row.getChangedAt() < heldAt;
  }

  public boolean matchesRun(JobRow row) {
    return row.getRun() == run;
  }

  /** Returns the batch that the job is a member of, or null. */
  @Nullable JobId findBatchId() {
    return waitsFor == null ? null : new JobId(waitsFor);
  }
}
