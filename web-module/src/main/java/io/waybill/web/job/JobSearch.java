package io.waybill.web.job;

import io.waybill.JobQuery;
import io.waybill.web.http.InstantParser;
import jakarta.ws.rs.QueryParam;
import java.time.Clock;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The query parameters that select jobs, for use as a {@code @BeanParam}. */
public class JobSearch {
  @Parameter(
      description =
          "As in the search box: field:value terms, or an id, correlation ID, label or property value")
  @QueryParam("q")
  @Nullable String text;

  @QueryParam("queue")
  @Nullable String queue;

  @Parameter(description = "One state, or several with commas")
  @QueryParam("state")
  List<String> states = List.of();

  @QueryParam("action")
  @Nullable String action;

  @QueryParam("submitter")
  @Nullable String submitter;

  @QueryParam("correlationId")
  @Nullable String correlationId;

  @QueryParam("label")
  @Nullable String label;

  @Parameter(description = "name=value")
  @QueryParam("property")
  @Nullable String property;

  @QueryParam("parent")
  @Nullable String parent;

  @QueryParam("publication")
  @Nullable String publication;

  @Parameter(description = "The members of this job group")
  @QueryParam("jobGroup")
  @Nullable String jobGroup;

  @Parameter(description = "The jobs that depend on this job or job group")
  @QueryParam("after")
  @Nullable String after;

  @Parameter(description = "The failure handlers that this job has sent")
  @QueryParam("failedJob")
  @Nullable String failedJob;

  @QueryParam("cause")
  @Nullable String cause;

  @Parameter(description = "The earliest time of submission, like 2027-03-28T14:05:00Z or 2h ago")
  @QueryParam("from")
  @Nullable String from;

  @QueryParam("until")
  @Nullable String until;

  @Parameter(description = "The zone of times without an offset; UTC if absent")
  @QueryParam("zone")
  @Nullable String zone;

  /** The first page of the jobs that match every parameter. */
  public JobQuery toQuery() {
    Clock clock = InstantParser.createClock(zone);
    JobQuery query = SearchQueryParser.parse(text, clock);
    query = SearchQueryParser.addFilter(query, "queue", queue, clock);
    query = SearchQueryParser.addFilter(query, "state", String.join(",", states), clock);
    query = SearchQueryParser.addFilter(query, "action", action, clock);
    query = SearchQueryParser.addFilter(query, "submitter", submitter, clock);
    query = SearchQueryParser.addFilter(query, "correlationId", correlationId, clock);
    query = SearchQueryParser.addFilter(query, "label", label, clock);
    query = SearchQueryParser.addFilter(query, "property", property, clock);
    query = SearchQueryParser.addFilter(query, "parent", parent, clock);
    query = SearchQueryParser.addFilter(query, "publication", publication, clock);
    query = SearchQueryParser.addFilter(query, "jobGroup", jobGroup, clock);
    query = SearchQueryParser.addFilter(query, "after", after, clock);
    query = SearchQueryParser.addFilter(query, "failedJob", failedJob, clock);
    query = SearchQueryParser.addFilter(query, "cause", cause, clock);
    query = SearchQueryParser.addFilter(query, "from", from, clock);
    return SearchQueryParser.addFilter(query, "until", until, clock);
  }
}
