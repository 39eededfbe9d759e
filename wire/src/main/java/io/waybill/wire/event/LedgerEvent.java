package io.waybill.wire.event;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobRecord.LogLine;
import io.waybill.JobRecord.Progress;
import io.waybill.JobState;
import io.waybill.StepRecord;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobMetadata;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event in a job's life cycle. Events may be duplicated, and arrive in any order. */
public sealed interface LedgerEvent {
  /** As an attempt's error: the delivery was no attempt, and its start is removed from the log. */
  Failure WITHDRAWN_ATTEMPT = Failure.of("Withdrawn", "The consumer returned the job");

  /** The error of an attempt that a STOMP consumer ended with NACK. */
  Failure NACKED_ATTEMPT = Failure.of("Refused", "The consumer sent NACK");

  /** The job's body or result. */
  Body body();

  LedgerEvent withBody(Body body);

  /**
   * A send, which creates a job in each queue: the first at {@code timestamp}, and each further one
   * 1 µs later.
   */
  record Submitted(long timestamp, List<String> queues, JobMetadata metadata, Body body)
      implements LedgerEvent {
    @Override
    public Submitted withBody(Body body) {
      return new Submitted(timestamp, queues, metadata, body);
    }
  }

  /** A debounced send, whose content replaces that of the earlier sends with its job id. */
  record Replaced(Submitted send) implements LedgerEvent {
    @Override
    public Body body() {
      return send.body();
    }

    @Override
    public Replaced withBody(Body body) {
      return new Replaced(send.withBody(body));
    }
  }

  /** A job group is created, or sealed. Its members are recorded by their own sends. */
  record GroupChanged(long timestamp, JobId id, String submitter, boolean sealed)
      implements LedgerEvent {
    @Override
    public Body body() {
      return Body.NONE;
    }

    @Override
    public GroupChanged withBody(Body body) {
      return this;
    }
  }

  /** A state change of a job; the body is its result. */
  record Changed(
      long timestamp,
      JobId id,
      String queue,
      int run,
      JobState state,
      @Nullable AttemptRecord attempt,
      Details details,
      Body body)
      implements LedgerEvent {
    /** Creates a state change with the current timestamp. */
    public static Changed to(
        JobState state, String queue, JobMetadata job, @Nullable AttemptRecord attempt) {
      return new Changed(
          HybridClock.nextTimestamp(),
          job.id(),
          queue,
          job.run(),
          state,
          attempt,
          Details.NONE,
          Body.NONE);
    }

    public Changed withDetails(Details details) {
      return new Changed(timestamp, id, queue, run, state, attempt, details, body);
    }

    @Override
    public Changed withBody(Body body) {
      return new Changed(timestamp, id, queue, run, state, attempt, details, body);
    }
  }

  /**
   * The optional data of a state change.
   *
   * @param dueAt in epoch milliseconds; 0 for immediately
   * @param reason why the job finished, if no attempt's error explains it
   */
  record Details(
      long dueAt,
      @Nullable String reason,
      boolean late,
      boolean dismissed,
      @Nullable Progress progress,
      List<LogLine> log) {
    public static final Details NONE = new Details(0, null, false, false, null, List.of());

    public Details withDueAt(long dueAt) {
      return new Details(dueAt, reason, late, dismissed, progress, log);
    }

    public Details withReason(String reason) {
      return new Details(dueAt, reason, late, dismissed, progress, log);
    }

    public Details asLate() {
      return new Details(dueAt, reason, true, dismissed, progress, log);
    }

    public Details asDismissed() {
      return new Details(dueAt, reason, late, true, progress, log);
    }

    public Details withProgressAndLog(@Nullable Progress progress, List<LogLine> log) {
      return new Details(dueAt, reason, late, dismissed, progress, log);
    }

    /** Returns a copy whose log is the single {@code line}. */
    public Details withLogLine(String line) {
      return withProgressAndLog(
          progress, List.of(new LogLine(HybridClock.toInstant(HybridClock.nextTimestamp()), line)));
    }
  }

  /** An event of a job's steps or signals. It does not change the job's row. */
  sealed interface WorkflowEvent extends LedgerEvent {
    long timestamp();

    JobId id();
  }

  /** A step's new state; the body is its result, which {@code step} omits. */
  record StepChanged(long timestamp, JobId id, StepRecord step, Body body)
      implements WorkflowEvent {
    /** Creates the event with the current timestamp. */
    public static StepChanged of(JobId id, StepRecord step) {
      Body result = step.result();
      return new StepChanged(
          HybridClock.nextTimestamp(),
          id,
          step.withResult(null),
          result == null ? Body.NONE : result);
    }

    @Override
    public StepChanged withBody(Body body) {
      return new StepChanged(timestamp, id, step, body);
    }
  }

  /** A signal to a job; {@code sender} is a submitter ID. */
  record Signalled(long timestamp, JobId id, String name, String sender, Body body)
      implements WorkflowEvent {
    @Override
    public Signalled withBody(Body body) {
      return new Signalled(timestamp, id, name, sender, body);
    }
  }

  /** A restart as {@code run}, which deletes the named steps and signals of earlier runs. */
  record StepsDiscarded(long timestamp, JobId id, int run, List<String> steps, List<String> signals)
      implements WorkflowEvent {
    @Override
    public Body body() {
      return Body.NONE;
    }

    @Override
    public StepsDiscarded withBody(Body body) {
      return this;
    }
  }
}
