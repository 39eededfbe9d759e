package io.waybill.web.bulk;

import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperations;
import io.waybill.BulkRequest;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.WaybillException;
import io.waybill.web.http.JsonInput;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.job.JobSearch;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Previews, confirms and monitors bulk operations. */
@Path("bulk")
@Tag(name = "Bulk operations")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class BulkResource {
  private static final int MAX_ID_LIST_BYTES = 16 << 20;
  private static final Pattern ID_SEPARATOR = Pattern.compile("[\\s,\"\\[\\]]+");

  @Inject BulkOperations bulkOperations;

  /** The newest operations. */
  public record BulkList(List<BulkJson> operations) {}

  @POST
  @Operation(summary = "Preview: freeze a search's matches, or the jobs whose ids are the body")
  public BulkJson previewOperation(
      @QueryParam("kind") @Nullable String kind,
      @QueryParam("to") @Nullable String to,
      @BeanParam JobSearch search,
      InputStream body) {
    Kind operationKind =
        ParameterParser.parseOptional("kind", kind, Kind::parse)
            .orElseThrow(() -> ParameterParser.createMissingValueError("kind"));
    JobQuery query = search.toQuery();
    List<JobId> ids = parseJobIds(body);
    // A script that sends an empty id list must not affect every job.
    if (ids.isEmpty() == query.equals(JobQuery.ALL)) {
      throw WaybillException.invalid("Choose the jobs either by a search or by ids in the body");
    }
    BulkRequest request =
        ids.isEmpty() ? BulkRequest.of(operationKind, query) : BulkRequest.of(operationKind, ids);
    return BulkJson.of(bulkOperations.preview(request.to(ParameterParser.stripToNull(to))));
  }

  @GET
  @Operation(summary = "List the newest operations")
  public BulkList listOperations() {
    return new BulkList(bulkOperations.list().stream().map(BulkJson::of).toList());
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Read an operation's progress")
  public BulkJson getOperation(@PathParam("id") String id) {
    return BulkJson.of(bulkOperations.get(parseOperationId(id)));
  }

  @POST
  @Path("{id}/confirm")
  @Operation(summary = "Start a previewed operation; a second call changes nothing")
  public BulkJson confirmOperation(
      @PathParam("id") String id,
      @QueryParam("tryFirst") @Nullable String tryFirst,
      @QueryParam("perSecond") @Nullable String perSecond) {
    return BulkJson.of(
        bulkOperations.confirm(
            parseOperationId(id),
            ParameterParser.parseOptionalInt("tryFirst", tryFirst).orElse(0),
            parseRate(perSecond)));
  }

  @POST
  @Path("{id}/release")
  @Operation(summary = "Go on with the rest, or change the rate")
  public BulkJson releaseOperation(
      @PathParam("id") String id, @QueryParam("perSecond") @Nullable String perSecond) {
    return BulkJson.of(bulkOperations.release(parseOperationId(id), parseRate(perSecond)));
  }

  @POST
  @Path("{id}/stop")
  @Operation(summary = "End an operation, leaving the remaining jobs as they are")
  public BulkJson stopOperation(@PathParam("id") String id) {
    return BulkJson.of(bulkOperations.stop(parseOperationId(id)));
  }

  private static int parseRate(@Nullable String input) {
    return ParameterParser.parseOptionalInt("perSecond", input).orElse(0);
  }

  private static List<JobId> parseJobIds(InputStream body) {
    return ID_SEPARATOR
        .splitAsStream(JsonInput.readText(body, MAX_ID_LIST_BYTES))
        .filter(token -> !token.isEmpty())
        .map(JobId::parse)
        .toList();
  }

  static UUID parseOperationId(String input) {
    if (!JobId.isValid(input)) {
      throw WaybillException.notFound("There is no bulk operation %s", input);
    }
    return UUID.fromString(input.strip());
  }
}
