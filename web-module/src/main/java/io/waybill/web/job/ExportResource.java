package io.waybill.web.job;

import io.waybill.Jobs;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/**
 * Exports a search. It is a separate resource because, in the same class, {@code jobs/{id}} would
 * take precedence by media type.
 */
@Path("jobs/export")
@Tag(name = "Jobs")
@ApplicationScoped
public class ExportResource {
  @Inject Jobs jobs;

  @GET
  @Operation(summary = "Stream all of a search's matches, as csv (the default) or jsonl")
  public Response exportJobs(
      @BeanParam JobSearch search, @QueryParam("format") @Nullable String format) {
    return ParameterParser.parseOptional("format", format, ExportFormat::fromName)
        .orElse(ExportFormat.CSV)
        .createResponse(jobs, search.toQuery());
  }
}
