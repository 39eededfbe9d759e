package io.waybill.test;

import io.waybill.Job;
import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.WaybillException;
import io.waybill.internal.policy.DependencyPolicy;
import io.waybill.internal.policy.DependencyPolicy.Decision;
import io.waybill.internal.policy.DependencyPolicy.Status;
import io.waybill.internal.text.WorkflowProperties;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The test kit's job groups, dependencies and failure handlers. */
final class InlineDependencies {
  private final Map<JobId, SentJob> jobs;
  private final Map<JobId, Instant> groupCreationTimes = new HashMap<>();
  private final Set<JobId> sealedGroupIds = new HashSet<>();

  InlineDependencies(Map<JobId, SentJob> jobs) {
    this.jobs = jobs;
  }

  /** Creates the group if it does not exist, and seals it if {@code sealed}. */
  void recordGroup(JobId id, boolean sealed, Instant now) {
    groupCreationTimes.putIfAbsent(id, now);
    if (sealed) {
      sealedGroupIds.add(id);
    }
  }

  /** Stores a new job, and records its group. */
  void addJob(SentJob job) {
    jobs.put(job.id(), job);
    if (job.groupId != null) {
      recordGroup(job.groupId, WorkflowProperties.sealsGroup(job.job().properties()), job.sentAt());
    }
  }

  List<SentJob> getMembers(JobId groupId) {
    if (!groupCreationTimes.containsKey(groupId)) {
      throw WaybillException.notFound("There is no job group %s", groupId);
    }
    return jobs.values().stream().filter(job -> groupId.equals(job.groupId)).toList();
  }

  JobGroup getGroup(JobId id) {
    var counts = new EnumMap<JobState, Long>(JobState.class);
    for (JobState state : JobState.values()) {
      counts.put(state, 0L);
    }
    getMembers(id).forEach(member -> counts.merge(member.state, 1L, Long::sum));
    return new JobGroup(
        id,
        "test",
        groupCreationTimes.getOrDefault(id, Instant.EPOCH),
        sealedGroupIds.contains(id),
        getGroupStatus(id).finished(),
        counts,
        0);
  }

  private Status getGroupStatus(JobId id) {
    Set<JobState> states = getMembers(id).stream().map(SentJob::state).collect(Collectors.toSet());
    boolean finished =
        sealedGroupIds.contains(id) && states.stream().allMatch(JobState::isFinished);
    return new Status(true, finished, states, false);
  }

  /** Decides for all the job's dependencies, and for the handlers that run before it. */
  Decision decideDependencies(SentJob job) {
    boolean allMet = job.earlierHandlers.stream().allMatch(handler -> handler.state.isFinished());
    Job.When when = WorkflowProperties.getWhen(job.job().properties());
    for (JobId id : job.hasStarted ? List.<JobId>of() : job.dependencyIds) {
      SentJob dependency = jobs.get(id);
      if (dependency == null && !groupCreationTimes.containsKey(id)) {
        return new Decision.Unsatisfiable("There is no job %s to wait for".formatted(id));
      }
      Status status =
          dependency == null ? getGroupStatus(id) : Status.ofJob(dependency.state, false);
      Decision decision = DependencyPolicy.decide(id, status, when);
      if (decision instanceof Decision.Unsatisfiable) {
        return decision;
      }
      allMet &= decision instanceof Decision.Met;
    }
    return allMet ? new Decision.Met() : new Decision.Pending();
  }

  /** Sends the handlers of the jobs that have failed since the last call. */
  void sendFailureHandlers(Instant now) {
    List<SentJob> failedJobs =
        jobs.values().stream()
            .filter(job -> DependencyPolicy.countsAsFailed(job.state))
            .filter(job -> !job.failureHandlers.isEmpty())
            .toList();
    for (SentJob failedJob : failedJobs) {
      List<SentJob> sentHandlers = new ArrayList<>();
      for (Job handler : failedJob.failureHandlers.reversed()) {
        var sentHandler = new SentJob(addCause(handler, failedJob), now);
        sentHandler.earlierHandlers = List.copyOf(sentHandlers);
        addJob(sentHandler);
        sentHandlers.add(sentHandler);
      }
      failedJob.failureHandlers.clear();
    }
  }

  private static Job addCause(Job handler, SentJob failedJob) {
    String error = failedJob.outcome() instanceof Outcome.Failed failed ? failed.error() : "";
    String correlationId = failedJob.job().correlationId();
    Job job =
        correlationId == null || handler.correlationId() != null
            ? handler
            : handler.withCorrelationId(correlationId);
    for (var property :
        WorkflowProperties.addFailureCause(Map.of(), failedJob.id(), failedJob.state, error)
            .entrySet()) {
      job = job.withProperty(property.getKey(), property.getValue());
    }
    return job;
  }
}
