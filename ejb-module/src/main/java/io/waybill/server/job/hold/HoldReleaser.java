package io.waybill.server.job.hold;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.dispatch.Engine;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.internal.policy.StartConditions;
import io.waybill.internal.policy.StartDecision;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.BodyStore;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ClusterLock;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.HybridClock;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Releases holds. A job's transition is committed to the broker before its hold is deleted. In
 * between, the history shows that the hold is stale, so no transition is applied twice.
 */
@ApplicationScoped
public class HoldReleaser {
  private static final long MAX_TRANSACTION_BYTES = 16 << 20;

  @Inject HoldRepository holdRepository;
  @Inject BrokerClient brokerClient;
  @Inject Engine engine;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobRepository jobRepository;
  @Inject BodyStore bodyStore;
  @Inject QueueRegistry queueRegistry;
  @Inject Cluster cluster;
  @Inject TimeSource clock;

  /**
   * Prevents two transitions of one held job, and a batch's job from being sent twice. It must span
   * the broker commit, so no send or dispatch takes it. Lock order: the bulk operation lock, the
   * control request lock, then this.
   */
  private ClusterLock lock;

  /**
   * The bodies that the current broker transaction will send. Accessed only under {@link #lock}.
   */
  private final List<Body> loadedBodies = new ArrayList<>();

  private long loadedBytes;

  @PostConstruct
  void initialize() {
    lock = cluster.createLock("holds");
  }

  /** Runs {@code action} while no hold is being released. */
  public <T> T callLocked(Supplier<T> action) {
    return lock.callLocked(action);
  }

  /** Joins the holds with their job rows, omitting jobs that are not yet in the history. */
  public List<HeldJob> joinJobs(List<HoldRow> holds) {
    Map<JobId, JobRow> rows = new HashMap<>();
    jobRepository
        .find(holds.stream().map(HoldRow::toJobId).toList())
        .forEach(row -> rows.put(row.getJobId(), row));
    List<HeldJob> jobs = new ArrayList<>();
    for (HoldRow hold : holds) {
      // The job's transition must have a later timestamp than its hold, whichever node's clock set
      // that.
      HybridClock.advanceTo(hold.heldAt);
      JobRow row = rows.get(hold.toJobId());
      if (row != null) {
        jobs.add(new HeldJob(hold, row, queueRegistry.getSettings(hold.queue), clock));
      }
    }
    return jobs;
  }

  /**
   * Releases the holds that {@code chunkQuery} returns, and repeats while it returns a full chunk.
   * {@code transition} is applied only to jobs that are still held.
   */
  public void releaseAll(
      Supplier<List<HoldRow>> chunkQuery, Function<HeldJob, BrokerTransaction> transition) {
    releaseInChunks(
        chunkQuery, _ -> job -> job.isHeld() ? transition.apply(job) : new BrokerTransaction());
  }

  /**
   * Like {@link #releaseAll}, but creates the transition function for each chunk, and applies it to
   * stale holds too.
   */
  public void releaseInChunks(
      Supplier<List<HoldRow>> chunkQuery,
      Function<List<HeldJob>, Function<HeldJob, BrokerTransaction>> transitionFactory) {
    boolean hasMore = !chunkQuery.get().isEmpty();
    while (hasMore) {
      int releasedCount = lock.callLocked(() -> releaseChunk(chunkQuery, transitionFactory));
      hasMore = releasedCount == HoldRepository.CHUNK_SIZE;
    }
  }

  private int releaseChunk(
      Supplier<List<HoldRow>> chunkQuery,
      Function<List<HeldJob>, Function<HeldJob, BrokerTransaction>> transitionFactory) {
    // A hold that is stored after the flush marker has passed may still be redelivered.
    List<HoldRow> holds = chunkQuery.get();
    Set<Long> messageIds = holds.stream().map(hold -> hold.messageId).collect(Collectors.toSet());
    ledgerBarrier.flushOrThrow(
        FlushScope.ofQueues(holds.stream().map(hold -> hold.queue).distinct().toList()));
    List<HeldJob> jobs =
        joinJobs(
            chunkQuery.get().stream().filter(hold -> messageIds.contains(hold.messageId)).toList());
    if (!jobs.isEmpty()) {
      commitTransitions(jobs, transitionFactory.apply(jobs));
      holdRepository.deleteHolds(jobs.stream().map(HeldJob::hold).toList());
    }
    return jobs.size();
  }

  /** The caller holds the lock, and has flushed the ledger since it read the holds. */
  void commitTransitions(List<HeldJob> jobs, Function<HeldJob, BrokerTransaction> transition) {
    try {
      var transaction = new BrokerTransaction();
      for (HeldJob job : jobs) {
        transaction.addAll(transition.apply(job));
        if (loadedBytes > MAX_TRANSACTION_BYTES) {
          brokerClient.commit(transaction);
          closeLoadedBodies();
          transaction = new BrokerTransaction();
        }
      }
      brokerClient.commit(transaction);
    } finally {
      closeLoadedBodies();
    }
  }

  /**
   * Returns the transition for a job whose wait is over: enqueue it, or cancel it if its queue was
   * deleted.
   */
  public BrokerTransaction createReleaseTransition(HeldJob job) {
    // The broker checks the time to live once the job is back in its queue.
    StartConditions conditions =
        StartConditions.of(null, false)
            .withQueueDeleted(queueRegistry.findQueue(job.hold().queue).isEmpty());
    if (StartPolicy.decide(conditions) instanceof StartDecision.Skip skip) {
      return job.createTransitions().applyDecision(skip);
    }
    return job.createTransitions(HoldCondition.markMet(job.toMetadata()), loadBody(job))
        .releaseJob();
  }

  /** Applies pending cancel and move requests to held jobs. */
  public void applyControlRequests() {
    releaseAll(holdRepository::findWithControlRequest, this::createControlTransition);
  }

  private BrokerTransaction createControlTransition(HeldJob job) {
    ControlRequest controlRequest = engine.findControlRequest(job.hold().queue, job.toMetadata());
    return switch (StartPolicy.decide(StartConditions.of(controlRequest, false))) {
      case StartDecision.Start _ -> createRequeueTransition(job);
      case StartDecision.Move move when queueRegistry.findQueue(move.targetQueue()).isEmpty() ->
          job.createTransitions()
              .toStopped(JobState.CANCELLED, "The queue that it was to move to was deleted");
      case StartDecision.Move move ->
          job.createTransitions(job.toMetadata(), loadBody(job)).applyDecision(move);
      case StartDecision.Skip skip -> job.createTransitions().applyDecision(skip);
    };
  }

  /** Requeues a job whose control request no longer applies, so that the plugin holds it again. */
  private BrokerTransaction createRequeueTransition(HeldJob job) {
    return job.createTransitions(job.toMetadata(), loadBody(job))
        .requeueJob(job.hold().attempt, job.hold().getDueAt());
  }

  /** Rejects a change to an item whose batch may be running. */
  public void checkNotInActiveBatch(JobId id) {
    JobId batch = holdRepository.findHold(id).map(HoldRow::findBatchId).orElse(null);
    if (batch != null
        && jobRepository.find(batch).filter(row -> row.getJobState().isFailure()).isEmpty()) {
      throw WaybillException.conflict(
          "Job %s is in batch %s, and can leave it only while the batch is failed or interrupted",
          id, batch);
    }
  }

  /** For use within a transition function, after which the body is closed. */
  JobTransitions createTransitionsWithBody(HeldJob job, Details details) {
    return new JobTransitions(
        job.hold().queue, job.settings(), job.toMetadata(), loadBody(job), null, details, clock);
  }

  private Body loadBody(HeldJob job) {
    Body body = bodyStore.readBody(job.row());
    loadedBodies.add(body);
    loadedBytes += body.size();
    return body;
  }

  private void closeLoadedBodies() {
    loadedBodies.forEach(Body::close);
    loadedBodies.clear();
    loadedBytes = 0;
  }
}
