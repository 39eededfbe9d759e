package io.waybill.web.group;

import io.waybill.JobGroup;
import io.waybill.server.facade.JobRelationsBean;
import io.waybill.server.job.group.JobRelations;
import io.waybill.web.job.JobJson;
import io.waybill.web.job.JobLookup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Reads the jobs and groups that a job is connected to. */
@Path("jobs")
@Tag(name = "Jobs")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class JobRelationsResource {
  @Inject JobRelationsBean jobRelations;

  /** See {@link JobRelations}. {@code nextDependents} continues a search by {@code after}. */
  public record RelationsJson(
      @Nullable String jobGroup,
      String when,
      List<DependencyJson> dependencies,
      int hiddenDependencies,
      List<JobJson> dependents,
      @Nullable String nextDependents,
      List<JobRelations.Handler> registeredHandlers,
      List<JobJson> sentHandlers) {}

  /** A job, which has a queue and a state, or else a job group. */
  public record DependencyJson(
      String id,
      boolean met,
      @Nullable String queue,
      @Nullable String state,
      @Nullable JobGroupJson jobGroup) {}

  @GET
  @Path("{id}/relations")
  @Operation(summary = "Read a job's group, dependencies, dependents and failure handlers")
  public RelationsJson getRelations(@PathParam("id") String id) {
    JobRelations relations = jobRelations.getRelations(JobLookup.parseJobId(id));
    return new RelationsJson(
        Objects.toString(relations.group(), null),
        relations.when().toString(),
        relations.dependencies().stream().map(JobRelationsResource::toJson).toList(),
        relations.hiddenDependencyCount(),
        relations.dependents().items().stream().map(JobJson::of).toList(),
        relations.dependents().next(),
        relations.registeredHandlers(),
        relations.sentHandlers().stream().map(JobJson::of).toList());
  }

  private static DependencyJson toJson(JobRelations.DependencyState dependency) {
    JobGroup group = dependency.group();
    return new DependencyJson(
        dependency.id().toString(),
        dependency.met(),
        dependency.queue(),
        Objects.toString(dependency.state(), null),
        group == null ? null : JobGroupJson.of(group));
  }
}
