package io.waybill.web.pull;

import io.waybill.JobQuery;
import io.waybill.Page;
import io.waybill.Peeked;
import io.waybill.Selector;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.web.http.LongPollExecutor;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Receives or browses a queue's jobs. */
@Path("queues")
@Tag(name = "Pulling")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class PullResource {
  @Inject Waybill waybill;
  @Inject LongPollExecutor longPollExecutor;

  /** One page of waiting jobs, and the cursor of the next page. */
  public record PeekedPage(List<PeekedJson> jobs, @Nullable String next) {}

  @POST
  @Path("{name}/take")
  @Operation(summary = "Take the next job under a lease; with wait, as a long poll")
  @APIResponseSchema(
      value = TakenJson.class,
      responseCode = "200",
      responseDescription = "The job and its lease")
  @APIResponse(responseCode = "204", description = "No job came")
  public void takeJob(
      @PathParam("name") String queue,
      @QueryParam("wait") @Nullable String wait,
      @QueryParam("selector") @Nullable String selector,
      @QueryParam("correlationId") @Nullable String correlationId,
      @Suspended AsyncResponse response) {
    Duration timeout = ParameterParser.parseWaitTimeout(wait).orElse(Duration.ZERO);
    if (ParameterParser.stripToNull(selector) != null
        && ParameterParser.stripToNull(correlationId) != null) {
      throw WaybillException.invalid("Give either selector or correlationId, not both");
    }
    Selector parsedSelector =
        ParameterParser.parseOptional("selector", selector, Selector::new)
            .or(() ->
                ParameterParser.parseOptional(
                    "correlationId", correlationId, Selector::correlationId))
            .orElse(Selector.ALL);
    longPollExecutor.respondAsync(
        response,
        () ->
            waybill
                .receive(queue, parsedSelector, timeout)
                .map(job -> Response.ok(TakenJson.of(job)))
                .orElseGet(Response::noContent)
                .build());
  }

  @GET
  @Path("{name}/peek")
  @Operation(summary = "Look at the waiting jobs, oldest first, without taking them")
  public PeekedPage peekQueue(
      @PathParam("name") String queue,
      @QueryParam("cursor") @Nullable String cursor,
      @QueryParam("limit") @Nullable String limit,
      @QueryParam("headersOnly") @Nullable String headersOnly) {
    Page<Peeked> page =
        waybill.peek(
            queue,
            ParameterParser.stripToNull(cursor),
            ParameterParser.parseOptionalInt("limit", limit).orElse(JobQuery.ALL.limit()),
            ParameterParser.parseFlag("headersOnly", headersOnly));
    return new PeekedPage(page.items().stream().map(PeekedJson::of).toList(), page.next());
  }
}
