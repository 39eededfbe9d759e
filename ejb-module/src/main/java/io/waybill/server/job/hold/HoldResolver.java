package io.waybill.server.job.hold;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.JobGroupRepository;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.store.StoredJobGroup;
import io.waybill.server.job.hold.HoldEvaluator.Step;
import io.waybill.server.job.hold.WakeupRepository.WakeupChunk;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.account.SubmitterResolver;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Evaluates the holds that are new, that have reached a deadline, or whose dependency has changed,
 * and releases or ends them. It reads no other hold.
 */
@ApplicationScoped
class HoldResolver {
  /** For a hold whose job is not in the history, because its event was parked. */
  private static final long MISSING_ROW_RECHECK_MICROS = 60_000_000;

  @Inject HoldReleaser holdReleaser;
  @Inject HoldRepository holdRepository;
  @Inject WakeupRepository wakeupRepository;
  @Inject DependencyReader dependencyReader;
  @Inject JobGroupRepository jobGroupRepository;
  @Inject Instance<SignalLookup> signalLookup;
  @Inject SubmitterResolver submitterResolver;
  @Inject QueueRegistry queueRegistry;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject JobRepository jobRepository;

  /** Processes one chunk, and returns false if there was none. */
  boolean resolveChunk() {
    return (wakeupRepository.hasWakeups()
            || holdRepository.findNextCheckTime() <= HybridClock.nextTimestamp())
        && holdReleaser.callLocked(this::resolveChunkLocked);
  }

  private boolean resolveChunkLocked() {
    WakeupChunk wakeups = wakeupRepository.readChunk();
    Map<UUID, HoldRow> holds = new LinkedHashMap<>();
    holdRepository.findHolds(wakeups.jobIds()).forEach(hold -> holds.put(hold.jobId, hold));
    holdRepository
        .findDue(HybridClock.nextTimestamp())
        .forEach(hold -> holds.put(hold.jobId, hold));
    if (holds.isEmpty() && wakeups.wakeups().isEmpty()) {
      return false;
    }
    List<HeldJob> jobs = List.of();
    List<HoldRow> ended = new ArrayList<>();
    List<HoldRow> rescheduled = new ArrayList<>();
    if (!holds.isEmpty()) {
      Map<JobId, StoredJobGroup> groupsBeforeFlush = findAwaitedGroups(List.copyOf(holds.values()));
      if (!ledgerBarrier.flushBestEffort()) {
        ledgerBarrier.flushOrThrow(findFlushScope(List.copyOf(holds.values())));
      }
      jobs = holdReleaser.joinJobs(List.copyOf(holds.values()));
      HoldEvaluator evaluator = createEvaluator(jobs, groupsBeforeFlush);
      holdReleaser.commitTransitions(
          jobs, job -> applyStep(job, decideStep(evaluator, job), ended, rescheduled));
    }
    jobs.forEach(job -> holds.remove(job.hold().jobId));
    for (HoldRow holdWithoutRow : holds.values()) {
      holdWithoutRow.checkAt = HybridClock.nextTimestamp() + MISSING_ROW_RECHECK_MICROS;
      rescheduled.add(holdWithoutRow);
    }
    holdRepository.saveEvaluation(ended, rescheduled, wakeups);
    return true;
  }

  /**
   * The queues of the holds and their dependencies, so that another's backlog delays no release.
   */
  private FlushScope findFlushScope(List<HoldRow> holds) {
    List<HeldJob> jobs = holdReleaser.joinJobs(holds);
    List<JobId> ids =
        jobs.stream()
            .map(HeldJob::getCondition)
            .filter(condition -> !(condition instanceof HoldCondition.Signal))
            .flatMap(condition -> condition.getWatchedIds().stream())
            .distinct()
            .toList();
    List<JobRow> dependencies = jobRepository.find(ids);
    // An id without a row is a group, or a job of any queue.
    if (jobs.size() < holds.size() || dependencies.size() < ids.size()) {
      return FlushScope.ALL;
    }
    Set<String> queues = new HashSet<>(Set.of(FlushScope.NO_QUEUE));
    holds.forEach(hold -> queues.add(hold.queue));
    dependencies.forEach(row -> queues.add(row.getQueue()));
    return FlushScope.ofQueues(queues);
  }

  private Map<JobId, StoredJobGroup> findAwaitedGroups(List<HoldRow> holds) {
    return jobGroupRepository.findGroups(
        holds.stream()
            .flatMap(hold -> Stream.ofNullable(hold.findHeaders()))
            .flatMap(headers -> headers.dependencyIds().stream())
            .distinct()
            .toList());
  }

  private HoldEvaluator createEvaluator(
      List<HeldJob> jobs, Map<JobId, StoredJobGroup> groupsBeforeFlush) {
    List<JobId> ids = new ArrayList<>();
    List<UUID> signalKeys = new ArrayList<>();
    for (HeldJob job : jobs) {
      switch (job.getCondition()) {
        case HoldCondition.Signal signal -> signalKeys.add(signal.key());
        case HoldCondition.Batch _ -> Stream.ofNullable(job.hold().findBatchId()).forEach(ids::add);
        case HoldCondition condition -> ids.addAll(condition.getWatchedIds());
      }
    }
    return new HoldEvaluator(
        dependencyReader.readDependencies(
            ids.stream().distinct().toList(),
            group -> group.isFinishedSince(groupsBeforeFlush.get(group.id()))),
        signalKeys.isEmpty() ? Set.of() : signalLookup.get().findStoredKeys(signalKeys),
        this::isVisibleToSubmitter,
        HybridClock.nextTimestamp());
  }

  private boolean isVisibleToSubmitter(String submitter, Dependency dependency) {
    return dependency.submitter().equals(submitter)
        || submitterResolver.findCaller(submitter).filter(dependency::isVisibleTo).isPresent();
  }

  /** The release of a job whose queue was deleted cancels it. */
  private Step decideStep(HoldEvaluator evaluator, HeldJob job) {
    Step step = evaluator.decideStep(job);
    return step instanceof Step.Wait
            && job.hold().kind.equals(HoldRow.KIND_AFTER)
            && queueRegistry.findQueue(job.hold().queue).isEmpty()
        ? new Step.Release()
        : step;
  }

  /** Returns the job's transition, and adds its hold to one of the lists if it changes. */
  private BrokerTransaction applyStep(
      HeldJob job, Step step, List<HoldRow> ended, List<HoldRow> rescheduled) {
    HoldRow hold = job.hold();
    long checkAt = step instanceof Step.Wait wait ? wait.checkAt() : HoldRow.NEVER;
    // A member's hold stays until its batch is finalized, which may still record its outcome.
    if (!(step instanceof Step.Wait) && hold.findBatchId() == null) {
      ended.add(hold);
    } else if (checkAt != hold.checkAt) {
      hold.checkAt = checkAt;
      rescheduled.add(hold);
    }
    return switch (step) {
      case Step.Release _ -> holdReleaser.createReleaseTransition(job);
      case Step.Expire _ -> job.createTransitions().toExpired();
      case Step.Cancel(String reason) ->
          job.createTransitions().toStopped(JobState.CANCELLED, reason);
      case Step.Discard _, Step.Wait _ -> new BrokerTransaction();
    };
  }
}
