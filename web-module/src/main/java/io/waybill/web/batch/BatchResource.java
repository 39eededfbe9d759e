package io.waybill.web.batch;

import io.waybill.Batches;
import io.waybill.JobId;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The next batch of a batch queue. */
@Path("queues/{name}/batch")
@Tag(name = "Queues")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class BatchResource {
  @Inject Batches batches;

  /** The number of due jobs that are not yet in a batch. */
  public record Collected(long collected) {}

  /** The job ids of the released batches. */
  public record Released(List<String> batches) {}

  @GET
  @Operation(summary = "Count the jobs that a batch queue has collected")
  public Collected countCollected(@PathParam("name") String name) {
    return new Collected(batches.collected(name));
  }

  @POST
  @Operation(summary = "Release the collected jobs now")
  public Released releaseBatches(@PathParam("name") String name) {
    return new Released(batches.release(name).stream().map(JobId::toString).toList());
  }
}
