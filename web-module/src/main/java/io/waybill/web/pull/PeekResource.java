package io.waybill.web.pull;

import io.waybill.JobId;
import io.waybill.Waybill;
import io.waybill.internal.JobErrors;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.job.JobLookup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Reads one job without consuming it. */
@Path("jobs")
@Tag(name = "Pulling")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class PeekResource {
  @Inject Waybill waybill;

  @GET
  @Path("{id}/peek")
  @Operation(summary = "Look at a job and its body without taking it")
  public PeekedJson peekJob(
      @PathParam("id") String id, @QueryParam("headersOnly") @Nullable String headersOnly) {
    JobId jobId = JobLookup.parseJobId(id);
    return PeekedJson.of(
        waybill
            .peek(jobId, ParameterParser.parseFlag("headersOnly", headersOnly))
            .orElseThrow(() -> JobErrors.createNotFoundException(jobId)));
  }
}
