package io.waybill.server.job.hold;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.internal.policy.DependencyPolicy;
import io.waybill.internal.policy.DependencyPolicy.Decision;
import io.waybill.wire.message.HoldCondition;
import io.waybill.wire.message.InternalProperties;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;

/**
 * Decides a hold's next step from one reading of the history. Times are in epoch microseconds.
 *
 * @param dependencies the jobs and groups that the holds wait for, and the batches of members
 * @param signalKeys the stored signals that the holds wait for
 * @param isVisibleToSubmitter whether a submitter ID may see a dependency
 */
record HoldEvaluator(
    Map<JobId, Dependency> dependencies,
    Set<UUID> signalKeys,
    BiPredicate<String, Dependency> isVisibleToSubmitter,
    long now) {

  /** How long a dependency may be missing from the history, since its send may be in transit. */
  static final long MISSING_DEPENDENCY_TIMEOUT_MICROS = 5_000_000;

  /** Allows time for the start of a batch to be reported. */
  private static final long MEMBER_EXPIRY_DELAY_MICROS = 1_000_000;

  sealed interface Step {
    record Release() implements Step {}

    record Expire() implements Step {}

    record Cancel(String reason) implements Step {}

    /** The job is no longer held. */
    record Discard() implements Step {}

    record Wait(long checkAt) implements Step {}
  }

  Step decideStep(HeldJob job) {
    HoldRow hold = job.hold();
    long expiresAt = hold.expiresAt == 0 ? HoldRow.NEVER : hold.expiresAt;
    JobId batchId = hold.findBatchId();
    if (!job.isHeld()) {
      return new Step.Discard();
    } else if (expiresAt <= now) {
      return batchId == null ? new Step.Expire() : decideMemberExpiry(job, batchId);
    }
    Step step =
        switch (job.getCondition()) {
          case HoldCondition.Batch _ -> new Step.Wait(HoldRow.NEVER);
          case HoldCondition.Dependencies condition -> decideDependencies(job, condition);
          case HoldCondition.Completion condition ->
              decideAwait(condition, condition.ids().stream().allMatch(this::isFinishedOrDeleted));
          case HoldCondition.Signal condition ->
              decideAwait(condition, signalKeys.contains(condition.key()));
        };
    return step instanceof Step.Wait(long checkAt)
        ? new Step.Wait(Math.min(checkAt, expiresAt))
        : step;
  }

  /** A running batch may still complete the item, and failure handlers cannot be withdrawn. */
  private Step decideMemberExpiry(HeldJob job, JobId batchId) {
    Dependency batch = dependencies.get(batchId);
    boolean awaitsOutcome =
        batch != null
            && job.toMetadata().headers().values().containsKey(InternalProperties.FAILURE_HANDLERS)
            && (batch.status().states().contains(JobState.RUNNING)
                || batch.status().states().contains(JobState.SUCCEEDED));
    return awaitsOutcome || now < job.hold().expiresAt + MEMBER_EXPIRY_DELAY_MICROS
        ? new Step.Wait(now + MEMBER_EXPIRY_DELAY_MICROS)
        : new Step.Expire();
  }

  // An awaited job is sent no later than the hold, so the flush has recorded it.
  private boolean isFinishedOrDeleted(JobId id) {
    Dependency dependency = dependencies.get(id);
    return dependency == null || dependency.status().finished();
  }

  private Step decideAwait(HoldCondition.Await condition, boolean isMet) {
    long timeoutAt = condition.timeoutAt() == 0 ? HoldRow.NEVER : condition.timeoutAt() * 1000;
    return isMet || timeoutAt <= now ? new Step.Release() : new Step.Wait(timeoutAt);
  }

  private Step decideDependencies(HeldJob job, HoldCondition.Dependencies condition) {
    // Retention may have deleted the dependencies of a job that is retried after it has run.
    boolean hasStarted = !job.row().getAttemptLog().attempts().isEmpty();
    long missingDeadline = job.hold().heldAt + MISSING_DEPENDENCY_TIMEOUT_MICROS;
    boolean allMet = true;
    long checkAt = HoldRow.NEVER;
    for (JobId id : condition.ids()) {
      Dependency dependency = dependencies.get(id);
      // A hidden dependency is treated as a missing one, in its timing too.
      if (dependency == null || !isVisibleToSubmitter.test(job.row().getSubmitter(), dependency)) {
        if (!hasStarted && missingDeadline <= now) {
          return new Step.Cancel("There is no job %s to wait for".formatted(id));
        }
        allMet &= hasStarted;
        checkAt = hasStarted ? checkAt : Math.min(checkAt, missingDeadline);
        continue;
      }
      switch (DependencyPolicy.decide(id, dependency.status(), condition.when())) {
        case Decision.Met _ -> {}
        case Decision.Unsatisfiable(String reason) -> {
          return new Step.Cancel(reason);
        }
        case Decision.Pending _ -> {
          allMet = false;
          checkAt = needsAnotherFlush(dependency) ? now : checkAt;
        }
      }
    }
    return allMet ? new Step.Release() : new Step.Wait(checkAt);
  }

  private static boolean needsAnotherFlush(Dependency dependency) {
    return dependency instanceof Dependency.OnGroup(var group, var status)
        && group.appearsFinished()
        && !status.finished();
  }
}
