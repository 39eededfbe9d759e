package io.waybill.server.job.bulk;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.waybill.BulkOperation;
import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperation.State;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.internal.time.RatePacer;
import io.waybill.security.account.Grant;
import io.waybill.security.account.SubmitterIds;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stored bulk operation: its counters, its rate limit, and the rules that hold it automatically.
 */
@Entity
@Table(name = "bulk_operation")
public class OperationRow {
  private static final int OUTCOME_WINDOW_SIZE = 100;
  private static final int FAILURE_THRESHOLD = 10;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  @Id UUID id = UUID.randomUUID();

  @Enumerated(EnumType.STRING)
  Kind kind = Kind.RETRY;

  @Enumerated(EnumType.STRING)
  State state = State.PREVIEW;

  String selection = "";
  @Nullable String moveTo;
  String operator = "";
  long createdAt;
  int total;
  int done;
  int skipped;
  int openJobs;
  int succeeded;
  int failedAgain;
  int recentOutcomes;
  int recentFailures;
  int tryFirst;
  int perSecond;
  long pacedUntil;
  @Nullable String note;
  @Nullable String queues;

  /** Starts a previewed operation. It has no effect in any other state. */
  void confirm(Caller caller, int trialSize, int jobsPerSecond, long nowMicros) {
    if (trialSize > 0 && kind != Kind.RETRY) {
      throw WaybillException.invalid("a trial applies only to a retry, not to a %s", kind)
          .inField("tryFirst");
    } else if (state == State.PREVIEW) {
      operator = caller.getSubmitterId();
      start(trialSize, jobsPerSecond, nowMicros);
    }
  }

  /** Continues a held or running operation at a new rate, without a trial. */
  void release(int jobsPerSecond, long nowMicros) {
    if (state == State.PREVIEW || state == State.STOPPED) {
      throw WaybillException.conflict(
          "Only a held or running operation can be released; operation %s is %s", id, state);
    } else if (state != State.DONE) {
      start(0, jobsPerSecond, nowMicros);
    }
  }

  void stop(Caller caller) {
    if (state != State.DONE && state != State.STOPPED) {
      state = State.STOPPED;
      note = "Stopped by " + caller.name();
    }
  }

  private void start(int trialSize, int jobsPerSecond, long nowMicros) {
    state = State.RUNNING;
    tryFirst = trialSize;
    perSecond = jobsPerSecond;
    pacedUntil = nowMicros;
    recentOutcomes = 0;
    recentFailures = 0;
    note = null;
  }

  private int getRemainingCount() {
    return total - done - skipped;
  }

  /**
   * Returns how many jobs the trial size and the rate limit allow now. The burst is limited to one
   * second of the rate.
   */
  int getAllowedCount(long nowMicros) {
    if (state != State.RUNNING) {
      return 0;
    }
    long allowed =
        tryFirst == 0 ? getRemainingCount() : Math.min(getRemainingCount(), tryFirst - done);
    if (perSecond > 0) {
      RatePacer pacer = createPacer();
      allowed =
          Math.min(allowed, -pacer.getDelay(MICROSECONDS.toNanos(nowMicros)) / pacer.getInterval());
    }
    return (int) Math.max(0, allowed);
  }

  void recordDispatched(int jobCount, long nowMicros) {
    done += jobCount;
    openJobs += jobCount;
    if (perSecond > 0) {
      RatePacer pacer = createPacer();
      pacer.reservePermits(jobCount, MICROSECONDS.toNanos(nowMicros));
      pacedUntil = NANOSECONDS.toMicros(pacer.getNextPermitAt());
    }
  }

  private RatePacer createPacer() {
    long intervalNanos = Math.max(1, NANOS_PER_SECOND / perSecond);
    return new RatePacer(intervalNanos, NANOS_PER_SECOND, MICROSECONDS.toNanos(pacedUntil));
  }

  /** Counts the outcome of a retried job. */
  void recordOutcome(boolean success) {
    if (success) {
      succeeded++;
    } else {
      failedAgain++;
      recentFailures++;
    }
    recentOutcomes++;
    if (recentFailures >= FAILURE_THRESHOLD && state == State.RUNNING && getRemainingCount() > 0) {
      holdOperation(
          "Failures have returned: %d of the last %d".formatted(recentFailures, recentOutcomes));
    } else if (recentOutcomes >= OUTCOME_WINDOW_SIZE) {
      recentOutcomes = 0;
      recentFailures = 0;
    }
  }

  /** Finishes the operation or its trial if it has no jobs left. */
  void finishIfDone() {
    if (state != State.RUNNING || openJobs > 0) {
      return;
    }
    if (getRemainingCount() == 0) {
      state = State.DONE;
      note = null;
    } else if (tryFirst > 0 && done >= tryFirst) {
      holdOperation(
          "The trial is over: %d succeeded and %d failed again".formatted(succeeded, failedAgain));
    }
  }

  private void holdOperation(String reason) {
    state = State.HELD;
    note = reason;
  }

  /**
   * Returns the queues that its jobs were in at the preview, or the wildcard if they are unknown.
   */
  List<String> getQueueNames() {
    return queues == null ? List.of(Grant.MATCH_ALL) : queues.lines().toList();
  }

  /** The events that a step depends on. */
  FlushScope getFlushScope() {
    return queues == null
        ? FlushScope.ALL
        : FlushScope.ofQueues(Stream.concat(queues.lines(), Stream.ofNullable(moveTo)).toList());
  }

  /**
   * Returns false for a queue that a job was moved to after the preview, since no rights were
   * checked for it.
   */
  boolean coversQueue(String queue) {
    return queues == null || queues.lines().anyMatch(queue::equals);
  }

  boolean isVisibleTo(Caller caller) {
    return hasRightOnAllQueues(caller, Right.VIEW);
  }

  void requireOperator(Caller caller) {
    caller.requireRightOnAny(Right.OPERATE);
    for (String queue : getQueueNames()) {
      if (moveTo == null) {
        caller.requireRight(Right.OPERATE, queue);
      } else {
        caller.requireMove(queue, moveTo);
      }
    }
  }

  String getOperatorName() {
    return SubmitterIds.getName(operator);
  }

  private boolean hasRightOnAllQueues(Caller caller, Right right) {
    List<String> queueNames = getQueueNames();
    return queueNames.isEmpty()
        ? caller.hasRightOnAll(right) || caller.getSubmitterId().equals(operator)
        : queueNames.stream().allMatch(queue -> caller.hasRight(right, queue));
  }

  /**
   * The selection may contain a property value, so showing it requires the right to view bodies.
   */
  BulkOperation toRecord(Caller caller) {
    return new BulkOperation(
        id,
        kind,
        state,
        caller.getSubmitterId().equals(operator) || hasRightOnAllQueues(caller, Right.VIEW_BODIES)
            ? selection
            : total + " chosen by " + getOperatorName(),
        moveTo,
        getOperatorName(),
        HybridClock.toInstant(createdAt),
        total,
        done,
        skipped,
        succeeded,
        failedAgain,
        tryFirst,
        perSecond,
        note);
  }
}
