package io.waybill.server.job.group;

import io.waybill.Job;
import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The jobs and groups that one job is connected to, as far as the caller may see them.
 *
 * @param group null also if the caller may not read the job's properties
 * @param hiddenDependencyCount the dependencies that are unknown, or not visible to the caller
 * @param dependents the first page of a search by {@code AFTER}
 * @param registeredHandlers those that the job was sent with, in the order in which they run
 * @param sentHandlers the handler jobs that its failures have sent, oldest first
 */
public record JobRelations(
    @Nullable JobId group,
    Job.When when,
    List<DependencyState> dependencies,
    int hiddenDependencyCount,
    Page<JobRecord> dependents,
    List<Handler> registeredHandlers,
    List<JobRecord> sentHandlers) {

  /** A job, which has a queue and a state, or else a group. */
  public record DependencyState(
      JobId id,
      boolean met,
      @Nullable String queue,
      @Nullable JobState state,
      @Nullable JobGroup group) {}

  /** The destination of a failure handler. */
  public record Handler(String queue, String action) {}
}
