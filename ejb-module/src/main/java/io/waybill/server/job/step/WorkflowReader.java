package io.waybill.server.job.step;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.StepRecord.State;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads a job's steps and signals, as far as the caller's rights allow. */
@ApplicationScoped
public class WorkflowReader {
  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject WorkflowRepository workflowRepository;
  @Inject JobRepository jobRepository;
  @Inject AuditLogger auditLogger;
  @Inject TimeSource clock;

  public List<StepRecord> listSteps(JobId id, Caller caller) {
    JobRow row = authorizedJobReader.getJob(id, caller);
    boolean readable = row.isReadableBy(caller);
    List<StepRecord> steps = workflowRepository.listSteps(id, readable);
    auditView(row, caller, "view-steps", steps);
    return steps.stream().map(step -> toVisibleStep(step, row, readable)).toList();
  }

  public List<SignalRecord> listSignals(JobId id, Caller caller) {
    JobRow row = authorizedJobReader.getJob(id, caller);
    List<SignalRecord> signals = workflowRepository.listSignals(id, row.isReadableBy(caller));
    auditView(row, caller, "view-signals", signals);
    return signals;
  }

  private void auditView(JobRow row, Caller caller, String action, List<?> records) {
    if (!records.isEmpty() && row.isReadableBy(caller) && !row.isOwnedBy(caller)) {
      auditLogger.recordView(caller, action, row.getJobId().toString(), row.getQueue());
    }
  }

  private static StepRecord toVisibleStep(StepRecord step, JobRow row, boolean readable) {
    return new StepRecord(
        step.name(),
        step.kind(),
        isAbandoned(step, row) ? State.INTERRUPTED : step.state(),
        step.run(),
        step.startedAt(),
        step.duration(),
        step.dueAt(),
        step.job(),
        step.kind() == StepRecord.Kind.HANDLER ? null : step.result(),
        readable ? step.error() : null,
        step.caught());
  }

  private static boolean isAbandoned(StepRecord step, JobRow row) {
    boolean runHasEnded = row.getJobState().isFinished() || step.run() < row.getRun();
    return switch (step.state()) {
      case WAITING -> runHasEnded;
      // The start of an attempt is reported up to 200 ms after that of its first step.
      case RUNNING ->
          runHasEnded
              || (row.getJobState() != JobState.RUNNING
                  && row.getChangedAt() > HybridClock.toMicros(step.startedAt()));
      case SUCCEEDED, TIMED_OUT, FAILED, INTERRUPTED -> false;
    };
  }

  /** One sentence, if the job is suspended in a step whose condition is not met yet. */
  public Optional<String> describeWait(JobRow row, Caller caller) {
    if (row.getJobState().isFinished() || row.getJobState() == JobState.RUNNING) {
      return Optional.empty();
    }
    return workflowRepository.listSteps(row.getJobId(), false).reversed().stream()
        .filter(step -> step.state() == State.WAITING && !isAbandoned(step, row))
        .findFirst()
        .flatMap(step -> describeWait(row.getJobId(), step, caller));
  }

  private Optional<String> describeWait(JobId id, StepRecord step, Caller caller) {
    Instant dueAt = step.dueAt();
    if (dueAt == null) {
      return jobRepository
          .find(Objects.requireNonNull(step.job()))
          .filter(child -> !child.getJobState().isFinished())
          .map(child ->
              "It waits in step \"%s\" for job %s%s."
                  .formatted(
                      step.name(),
                      child.getJobId(),
                      child.isVisibleTo(caller) ? ", whose state is " + child.getJobState() : ""));
    }
    if (!dueAt.isAfter(clock.instant())) {
      return Optional.empty();
    }
    Instant time = dueAt.truncatedTo(ChronoUnit.SECONDS);
    if (step.kind() == StepRecord.Kind.SLEEP) {
      return Optional.of("It sleeps in step \"%s\" until %s.".formatted(step.name(), time));
    }
    return workflowRepository.findSignal(id, step.name()).isPresent()
        ? Optional.empty()
        : Optional.of("It waits for the signal \"%s\" until %s.".formatted(step.name(), time));
  }
}
