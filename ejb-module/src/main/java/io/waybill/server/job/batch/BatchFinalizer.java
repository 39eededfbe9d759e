package io.waybill.server.job.batch;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.binding.BatchItemSource;
import io.waybill.server.history.ledger.FlushingJobReader;
import io.waybill.server.history.store.FailureCauseRepository;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.hold.HeldJob;
import io.waybill.server.job.hold.HoldReleaser;
import io.waybill.server.job.hold.HoldRepository;
import io.waybill.server.job.hold.HoldRow;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.event.LedgerEvent.Details;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the items of batches that have succeeded or been cancelled. A failed batch keeps its
 * items until it is dismissed.
 */
@ApplicationScoped
public class BatchFinalizer implements PeriodicTask {
  @Inject BatchRepository batchRepository;
  @Inject HoldRepository holdRepository;
  @Inject JobRepository jobRepository;
  @Inject FlushingJobReader flushingJobReader;
  @Inject HoldReleaser holdReleaser;
  @Inject QueueRegistry queueRegistry;
  @Inject BatchAssembler batchAssembler;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("finalize-batches", TaskSchedule.SHORT_PERIOD).withIdleBackoff();
  }

  @Override
  public void runTask() {
    for (BatchRow batch : batchRepository.findUnfinalized()) {
      JobRow job = jobRepository.find(batch.getJobId()).orElse(null);
      if (job != null && job.getJobState().isFailure()) {
        if (!job.isUnhandledFailure()) {
          failItems(batch, job);
        }
        continue;
      }
      JobState state = holdReleaser.callLocked(() -> resolveState(batch));
      if (state == JobState.SUCCEEDED) {
        holdReleaser.releaseInChunks(
            () -> findMembers(batch), items -> loadTransitions(batch, items));
        deleteIfEmpty(batch);
      } else if (state == JobState.CANCELLED) {
        String reason = "Its batch %s was cancelled".formatted(batch.id);
        holdReleaser.releaseAll(
            () -> findMembers(batch),
            item -> item.createTransitions().toStopped(JobState.CANCELLED, reason));
        deleteIfEmpty(batch);
      }
    }
  }

  /** The items are dismissed with their batch, which also settles the jobs that wait for them. */
  private void failItems(BatchRow batch, JobRow dismissedJob) {
    var failure = Failure.of("Batch dismissed", "Its batch %s was dismissed".formatted(batch.id));
    holdReleaser.releaseAll(
        () ->
            jobRepository
                .find(batch.getJobId())
                .filter(job -> job.getRun() == dismissedJob.getRun())
                .map(_ -> findMembers(batch))
                .orElse(List.of()),
        item -> item.createTransitions(Details.NONE.asDismissed()).toFailed(failure));
    deleteIfEmpty(batch);
  }

  /**
   * Returns the state of the batch's job, and sends that job if a crash occurred between the two
   * steps of the release.
   */
  private JobState resolveState(BatchRow batch) {
    JobRow job =
        jobRepository
            .find(batch.getJobId())
            .or(() -> flushingJobReader.findJob(batch.getJobId()))
            .orElse(null);
    if (job != null) {
      return job.getJobState();
    } else if (queueRegistry.findQueue(batch.queue).isEmpty()) {
      return JobState.CANCELLED;
    }
    batchAssembler.sendBatchJob(batch);
    return JobState.WAITING;
  }

  private Function<HeldJob, BrokerTransaction> loadTransitions(
      BatchRow batch, List<HeldJob> items) {
    Map<JobId, Outcome> outcomes =
        batchRepository.findOutcomes(
            batch, items.stream().map(item -> item.row().getJobId()).toList());
    return item -> createTransition(batch, item, outcomes.get(item.row().getJobId()));
  }

  private static BrokerTransaction createTransition(
      BatchRow batch, HeldJob item, @Nullable Outcome outcome) {
    boolean wasRead =
        item.hold().getHeldAt() <= batch.readUntil && !(outcome instanceof Outcome.Expired);
    // An item may expire while the worker is processing it; the worker's outcome takes precedence.
    boolean expiredAfterRead =
        wasRead
            && item.hold().matchesRun(item.row())
            && item.row().getJobState() == JobState.EXPIRED;
    if (!item.isHeld() && !expiredAfterRead) {
      return new BrokerTransaction();
    }
    JobTransitions transitions =
        item.createTransitions(Details.NONE.withLogLine("In batch " + batch.id));
    return switch (outcome) {
      case Outcome.Expired _ -> transitions.toExpired();
      case Outcome.Failed failed ->
          transitions.toFailed(
              Failure.of(FailureCauseRepository.BATCH_ITEM_FAILURE_TYPE, failed.error()));
      case Outcome.Succeeded succeeded -> transitions.toSucceeded(succeeded.result());
      case null, default ->
          wasRead
              ? transitions.toSucceeded(Body.NONE)
              : transitions.toFailed(Failure.of("Not read", BatchItemSource.UNREAD_ITEM_ERROR));
    };
  }

  private void deleteIfEmpty(BatchRow batch) {
    if (findMembers(batch).isEmpty()) {
      batchRepository.deleteBatch(batch);
    }
  }

  private List<HoldRow> findMembers(BatchRow batch) {
    return holdRepository.findBatchMembers(batch.getJobId(), 0);
  }
}
