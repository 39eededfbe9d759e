package io.waybill.server.job.reply;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.ledger.CompletionNotifier;
import io.waybill.server.history.store.BodyStore;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.runtime.node.Timeouts;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Waits for job outcomes, and reads them from the history. */
@ApplicationScoped
public class OutcomeAwaiter {
  @Inject CompletionNotifier completionNotifier;
  @Inject JobRepository jobRepository;
  @Inject BodyStore bodyStore;
  @Inject AuthorizedJobReader authorizedJobReader;

  public Outcome awaitOutcome(JobId id, Duration timeout, Caller caller) {
    return awaitCompletion(
            id, timeout, caller, row -> authorizedJobReader.requireReadable(row, caller))
        .map(row -> toOutcome(row, authorizedJobReader.readResult(row, caller)))
        .orElse(new Outcome.TimedOut(id));
  }

  /**
   * Returns the job's row once it has finished. {@code accessCheck} may throw before the wait
   * starts.
   */
  public Optional<JobRow> awaitCompletion(
      JobId id, Duration timeout, Caller caller, UnaryOperator<JobRow> accessCheck) {
    return awaitCompletion(
        id, timeout, () -> Optional.of(accessCheck.apply(authorizedJobReader.getJob(id, caller))));
  }

  /** Returns the job's row once it has finished, without flushing the ledger first. */
  public Optional<JobRow> awaitNewJobCompletion(JobId id, Duration timeout) {
    return awaitCompletion(id, timeout, () -> jobRepository.find(id));
  }

  private Optional<JobRow> awaitCompletion(
      JobId id, Duration timeout, Supplier<Optional<JobRow>> currentRow) {
    long deadline = System.nanoTime() + Timeouts.validateTimeout(timeout).toNanos();
    CompletableFuture<JobRow> completionFuture = completionNotifier.watchCompletion(id);
    try {
      return currentRow
          .get()
          .filter(row -> row.getJobState().isFinished())
          .or(() ->
              Timeouts.awaitResult(
                  Duration.ofNanos(deadline - System.nanoTime()), completionFuture));
    } finally {
      completionFuture.cancel(false);
    }
  }

  /** Returns the job's current outcome, or throws if the caller may not read it. */
  public Outcome readOutcome(JobRow row, Caller caller) {
    return toOutcome(row, authorizedJobReader.readResult(row, caller));
  }

  public Outcome toOutcome(JobRow row) {
    return toOutcome(row, bodyStore.readResult(row));
  }

  private static Outcome toOutcome(JobRow row, Body result) {
    return toOutcome(
        row.getJobId(),
        row.getJobState(),
        result,
        JobRecordMapper.getErrorSummary(row),
        row.getAttemptLog().details().late());
  }

  static Outcome toOutcome(
      JobId id, JobState state, Body result, @Nullable String error, boolean late) {
    String reason = Objects.requireNonNullElse(error, "");
    return switch (state) {
      case SUCCEEDED -> new Outcome.Succeeded(id, result, late);
      case FAILED -> new Outcome.Failed(id, reason);
      case EXPIRED -> new Outcome.Expired(id);
      case CANCELLED -> new Outcome.Cancelled(id, reason);
      case INTERRUPTED -> new Outcome.Interrupted(id);
      case SCHEDULED, WAITING, RUNNING, RETRYING -> new Outcome.TimedOut(id);
    };
  }
}
