package io.waybill.server.job.hold;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.internal.policy.DependencyPolicy.Status;
import io.waybill.server.history.store.JobGroupRepository;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.history.store.StoredJobGroup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Resolves ids to the jobs and job groups in the history. An unknown id has no entry. */
@ApplicationScoped
public class DependencyReader {
  @Inject JobRepository jobRepository;
  @Inject JobGroupRepository jobGroupRepository;

  /** For display: a group may appear finished while the ledger holds a new member. */
  public Map<JobId, Dependency> readDependencies(List<JobId> ids) {
    return readDependencies(ids, StoredJobGroup::appearsFinished);
  }

  Map<JobId, Dependency> readDependencies(List<JobId> ids, Predicate<StoredJobGroup> isFinished) {
    Map<JobId, Dependency> dependencies = new HashMap<>();
    // A page at a time, since rows include small bodies and results.
    for (int offset = 0; offset < ids.size(); offset += Limits.PAGE_SIZE) {
      for (JobRow row :
          jobRepository.find(
              ids.subList(offset, Math.min(ids.size(), offset + Limits.PAGE_SIZE)))) {
        JobState state = row.getJobState();
        Status status = Status.ofJob(state, state.isFailure() && !row.isUnhandledFailure());
        dependencies.put(
            row.getJobId(),
            new Dependency.OnJob(row.getJobId(), row.getQueue(), row.getSubmitter(), status));
      }
    }
    jobGroupRepository
        .findGroups(ids.stream().filter(id -> !dependencies.containsKey(id)).toList())
        .forEach((id, group) ->
            dependencies.put(
                id, new Dependency.OnGroup(group, group.toStatus(isFinished.test(group)))));
    return dependencies;
  }
}
