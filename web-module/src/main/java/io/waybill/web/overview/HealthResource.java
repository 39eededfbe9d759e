package io.waybill.web.overview;

import io.waybill.server.monitoring.health.HealthChecker;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.SecurityContext;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Health warnings for the server as a whole. */
@Path("health")
@Tag(name = "Overview")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class HealthResource {
  @Inject HealthChecker healthChecker;

  /** One sentence per warning; empty if the server is healthy. */
  public record Warnings(List<String> warnings) {}

  @GET
  @Operation(summary = "List the warnings about the server as a whole")
  public Warnings getWarnings(@Context SecurityContext securityContext) {
    return new Warnings(
        healthChecker.getWarnings(Caller.ofUser(securityContext.getUserPrincipal().getName())));
  }
}
