package io.waybill.web.pull;

import io.waybill.Body;
import io.waybill.Lease;
import io.waybill.Limits;
import io.waybill.Waybill;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.http.RequestBodyReader;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Operations on a leased job. */
@Path("leases/{lease}")
@Tag(name = "Pulling")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class LeaseResource {
  @Inject Waybill waybill;

  /** Whether an operator has asked the client to stop. */
  public record Renewal(boolean cancelled) {}

  @POST
  @Path("heartbeat")
  @Operation(summary = "Renew the lease; 409 if it has ended")
  public Renewal renewLease(@PathParam("lease") String lease) {
    return new Renewal(!waybill.heartbeat(new Lease(lease)));
  }

  @POST
  @Path("progress")
  @Operation(summary = "Report progress and renew the lease; 409 if it has ended")
  public Renewal reportProgress(
      @PathParam("lease") String lease,
      @QueryParam("percent") @Nullable String percent,
      @QueryParam("status") @Nullable String status) {
    int percentDone =
        ParameterParser.parseOptionalInt("percent", percent)
            .orElseThrow(() -> ParameterParser.createMissingValueError("percent"));
    return new Renewal(
        !waybill.progress(new Lease(lease), percentDone, Objects.requireNonNullElse(status, "")));
  }

  @POST
  @Path("complete")
  @Operation(
      summary = "End the job with the request's body as its result; 409 if the lease has ended")
  public void completeJob(
      @PathParam("lease") String lease,
      @BeanParam RequestBodyReader bodyReader,
      InputStream entityStream) {
    try (Body result = bodyReader.readBody(entityStream)) {
      waybill.complete(new Lease(lease), result);
    }
  }

  @POST
  @Path("fail")
  @Operation(
      summary = "End the attempt with the request's text as its error; 409 if the lease has ended")
  public void failJob(
      @PathParam("lease") String lease,
      @BeanParam RequestBodyReader bodyReader,
      InputStream errorStream) {
    waybill.fail(new Lease(lease), bodyReader.readTextPrefix(errorStream, Limits.ERROR_LENGTH));
  }
}
