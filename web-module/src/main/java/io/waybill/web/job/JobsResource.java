package io.waybill.web.job;

import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.Page;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Searches the history. */
@Path("jobs")
@Tag(name = "Jobs")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class JobsResource {
  @Inject Jobs jobs;

  /** One page of jobs, and the cursor of the next page. */
  public record JobPage(List<JobJson> jobs, @Nullable String next) {}

  @GET
  @Operation(summary = "Search the history, newest first")
  public JobPage searchJobs(
      @BeanParam JobSearch search,
      @QueryParam("oldestFirst") @Nullable String oldestFirst,
      @QueryParam("cursor") @Nullable String cursor,
      @QueryParam("limit") @Nullable String limit) {
    JobQuery query =
        ParameterParser.parseFlag("oldestFirst", oldestFirst)
            ? search.toQuery().fromOldest()
            : search.toQuery();
    Page<JobRecord> page =
        jobs.search(
            query.page(
                ParameterParser.stripToNull(cursor),
                ParameterParser.parseOptionalInt("limit", limit).orElse(query.limit())));
    return new JobPage(page.items().stream().map(JobJson::of).toList(), page.next());
  }

  @GET
  @Path("counts")
  @Operation(summary = "Count a search's matches in each state")
  public Map<String, Long> countJobs(@BeanParam JobSearch search) {
    return JobJson.toJsonCounts(jobs.counts(search.toQuery()));
  }
}
