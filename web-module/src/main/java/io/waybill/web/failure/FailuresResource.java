package io.waybill.web.failure;

import io.waybill.BulkOperations;
import io.waybill.Cause;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Lists the causes of unhandled failures. */
@Path("failures")
@Tag(name = "Overview")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class FailuresResource {
  @Inject BulkOperations operations;

  /** The causes, most frequent first. */
  public record CauseList(List<Cause> causes) {}

  @GET
  @Operation(
      summary = "List the causes of failure on each queue; search with cause=ID for their jobs")
  public CauseList listCauses() {
    return new CauseList(operations.causes());
  }
}
