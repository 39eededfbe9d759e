package io.waybill.test;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Property;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.internal.policy.DependencyPolicy.Decision;
import io.waybill.internal.policy.StartConditions;
import io.waybill.internal.policy.StartDecision;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.internal.text.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stores the test kit's jobs, and selects those that may start. */
final class InlineQueues {
  final Map<JobId, SentJob> jobs = new LinkedHashMap<>();
  final InlineWorkers workers = new InlineWorkers();
  final InlineDependencies dependencies = new InlineDependencies(jobs);
  final InlineFairness fairness = new InlineFairness();
  private final Map<String, QueueSettings> settings = new HashMap<>();

  void configureQueue(String queue, Map<String, String> changes) {
    settings.put(Names.toKey(queue), getSettings(queue).with(changes));
  }

  QueueSettings getSettings(String queue) {
    return settings.getOrDefault(Names.toKey(queue), QueueSettings.DEFAULTS);
  }

  /** Returns the job that starts next, if any can start at {@code now}. */
  Optional<SentJob> findNextJob(Instant now) {
    Set<List<String>> acquiredKeys = new HashSet<>();
    List<SentJob> ready = new ArrayList<>();
    updateStates(now);
    for (SentJob job : jobs.values()) {
      boolean notYetQueued = job.state == JobState.SCHEDULED && job.thrown == null;
      if (job.state.isFinished()
          || notYetQueued
          || hasPendingDependency(job)
          || isBatchItem(job)
          || job.stepStore.isHeld(now)) {
        continue;
      }
      if (tryAcquireOrderKey(job, acquiredKeys)
          && job.state == JobState.WAITING
          && workers.hasHandler(job)
          && !getPermitTime(job).isAfter(now)) {
        ready.add(job);
      }
    }
    return fairness.selectJob(ready);
  }

  /** Returns the job that holds the unique key of {@code newJob}. */
  Optional<SentJob> findUniqueJob(SentJob newJob, Instant now) {
    String key = newJob.getProperty(Property.UNIQUE_KEY);
    return key.isEmpty()
        ? Optional.empty()
        : streamPendingJobs()
            .filter(job -> !job.hasStarted && job.expiresAt.isAfter(now))
            .filter(job -> job.isInQueue(newJob.job().queue()))
            .filter(job -> job.getProperty(Property.UNIQUE_KEY).equals(key))
            .findFirst();
  }

  private Instant getPermitTime(SentJob job) {
    return fairness.getPermitTime(job, getSettings(job.job().queue()));
  }

  /** Returns the next time at which a job becomes due, expires, or gets a rate permit. */
  Optional<Instant> findNextDueTime(Instant now) {
    return streamPendingJobs()
        .flatMap(job ->
            Stream.of(job.dueAt, job.expiresAt, getPermitTime(job), job.stepStore.getWakeTime()))
        .filter(now::isBefore)
        .min(Comparator.naturalOrder());
  }

  List<SentJob> releaseBatches(String queue, Instant now) {
    updateStates(now);
    Map<String, List<SentJob>> itemsByAction =
        streamPendingJobs()
            .filter(job -> job.isInQueue(queue) && isBatchItem(job) && !job.inBatch)
            .filter(job -> job.state == JobState.WAITING && !hasPendingDependency(job))
            .collect(
                Collectors.groupingBy(
                    job -> Names.toKey(job.job().action()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    int size = getSettings(queue).batchSize();
    List<SentJob> batches = new ArrayList<>();
    itemsByAction.forEach((action, actionItems) -> {
      actionItems.forEach(item -> item.inBatch = true);
      for (int from = 0; from < actionItems.size(); from += size) {
        var batch = new SentJob(Job.of(queue, action, null), now);
        batch.items = actionItems.subList(from, Math.min(actionItems.size(), from + size));
        jobs.put(batch.id(), batch);
        batches.add(batch);
      }
    });
    return batches;
  }

  private Stream<SentJob> streamPendingJobs() {
    return jobs.values().stream().filter(SentJob::isPending);
  }

  /** Repeats while jobs finish, since that may end their dependents and send their handlers. */
  private void updateStates(Instant now) {
    List<SentJob> pendingJobs;
    do {
      dependencies.sendFailureHandlers(now);
      pendingJobs = streamPendingJobs().toList();
      pendingJobs.forEach(job -> updateState(job, now));
    } while (!pendingJobs.stream().allMatch(SentJob::isPending));
  }

  private void updateState(SentJob job, Instant now) {
    StartConditions conditions = StartConditions.of(null, !job.expiresAt.isAfter(now));
    if (StartPolicy.decide(conditions) instanceof StartDecision.Expire) {
      job.finishWith(new Outcome.Expired(job.id()));
    } else if (dependencies.decideDependencies(job) instanceof Decision.Unsatisfiable(var reason)) {
      job.finishWith(new Outcome.Cancelled(job.id(), reason));
    } else if (!job.dueAt.isAfter(now)) {
      job.state = JobState.WAITING;
    }
  }

  private boolean hasPendingDependency(SentJob job) {
    return !(dependencies.decideDependencies(job) instanceof Decision.Met);
  }

  private boolean isBatchItem(SentJob job) {
    return job.inBatch || (job.items.isEmpty() && getSettings(job.job().queue()).collects());
  }

  private boolean tryAcquireOrderKey(SentJob job, Set<List<String>> acquiredKeys) {
    String key = job.job().orderKey();
    String queue = job.job().queue();
    return key == null
        || !getSettings(queue).flag(Setting.ORDER_BY_KEY)
        || acquiredKeys.add(List.of(Names.toKey(queue), key));
  }
}
