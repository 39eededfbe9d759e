package io.waybill.server.job.group;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.Limits;
import io.waybill.Page;
import io.waybill.internal.policy.DependencyPolicy;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.search.JobSearcher;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.job.group.JobRelations.DependencyState;
import io.waybill.server.job.hold.Dependency;
import io.waybill.server.job.hold.DependencyReader;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.FailureHandlers;
import io.waybill.wire.message.Headers;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Collects a job's {@link JobRelations}. */
@ApplicationScoped
public class JobRelationsReader {
  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject DependencyReader dependencyReader;
  @Inject JobSearcher jobSearcher;

  public JobRelations readRelations(JobId id, Caller caller) {
    JobRow row = authorizedJobReader.getJob(id, caller);
    Headers headers = row.getDecodedHeaders();
    Headers readableHeaders = row.isReadableBy(caller) ? headers : Headers.NONE;
    List<JobId> ids = headers.dependencyIds();
    Job.When when = WorkflowProperties.getWhen(headers.values());
    Map<JobId, Dependency> dependencies = dependencyReader.readDependencies(ids);
    List<DependencyState> visible =
        ids.stream()
            .flatMap(dependencyId -> Stream.ofNullable(dependencies.get(dependencyId)))
            .filter(dependency -> dependency.isVisibleTo(caller))
            .map(dependency -> toDependencyState(dependency, when))
            .toList();
    return new JobRelations(
        readableHeaders.getGroupId(),
        when,
        visible,
        ids.size() - visible.size(),
        findJobs(JobQuery.Field.AFTER, id, JobQuery.ALL.limit(), caller),
        FailureHandlers.readHandlers(readableHeaders.values()).reversed().stream()
            .map(handler -> new JobRelations.Handler(handler.queue(), handler.action()))
            .toList(),
        findJobs(JobQuery.Field.FAILED_JOB, id, Limits.PAGE_SIZE, caller).items());
  }

  private static DependencyState toDependencyState(Dependency dependency, Job.When when) {
    boolean met =
        DependencyPolicy.decide(dependency.id(), dependency.status(), when)
            instanceof DependencyPolicy.Decision.Met;
    return switch (dependency) {
      case Dependency.OnJob job ->
          new DependencyState(
              job.id(), met, job.queue(), job.status().states().iterator().next(), null);
      case Dependency.OnGroup(var group, var status) ->
          new DependencyState(group.id(), met, null, null, group.toJobGroup(status.finished()));
    };
  }

  private Page<JobRecord> findJobs(JobQuery.Field field, JobId id, int limit, Caller caller) {
    Page<JobRow> page =
        jobSearcher.findPage(
            JobQuery.ALL.where(field, id.toString()).fromOldest().page(null, limit), caller);
    return new Page<>(
        page.items().stream().map(row -> JobRecordMapper.toJobRecord(row, caller)).toList(),
        page.next());
  }
}
