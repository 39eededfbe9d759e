package io.waybill.web.group;

import io.waybill.JobId;
import io.waybill.Jobs;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Creates and reads job groups, and acts on them. */
@Path("job-groups")
@Tag(name = "Job groups")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class JobGroupsResource {
  @Inject Waybill waybill;
  @Inject Jobs jobs;

  /** The id of a job group. */
  public record JobGroupReference(String id) {}

  @POST
  @Operation(summary = "Create an open job group, which sends join with jobGroup=ID")
  public JobGroupReference openJobGroup() {
    return new JobGroupReference(waybill.openGroup().toString());
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Read a job group, with its exact counts by state")
  public JobGroupJson getJobGroup(@PathParam("id") String id) {
    return JobGroupJson.of(jobs.group(parseGroupId(id)));
  }

  @POST
  @Path("{id}/seal")
  @Operation(summary = "Let the job group finish once all its members have")
  public JobGroupJson sealJobGroup(@PathParam("id") String id) {
    // The lookup reports a mistyped id, which sealing would create as an empty group.
    waybill.sealGroup(jobs.group(parseGroupId(id)).id());
    return getJobGroup(id);
  }

  @POST
  @Path("{id}/cancel")
  @Operation(summary = "Seal the job group, and cancel its unfinished members")
  public JobGroupJson cancelJobGroup(@PathParam("id") String id) {
    return JobGroupJson.of(jobs.cancelGroup(parseGroupId(id)));
  }

  @POST
  @Path("{id}/retry")
  @Operation(summary = "Retry the job group's failed, interrupted and expired members")
  public JobGroupJson retryJobGroup(@PathParam("id") String id) {
    return JobGroupJson.of(jobs.retryGroup(parseGroupId(id)));
  }

  static JobId parseGroupId(String id) {
    if (!JobId.isValid(id)) {
      throw WaybillException.notFound("There is no job group %s", id);
    }
    return JobId.parse(id);
  }
}
