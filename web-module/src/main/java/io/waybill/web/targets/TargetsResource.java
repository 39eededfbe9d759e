package io.waybill.web.targets;

import io.waybill.TargetRecord;
import io.waybill.Targets;
import io.waybill.web.http.JsonInput;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Manages the targets of the built-in actions. */
@Path("targets")
@Tag(name = "Targets")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class TargetsResource {
  @Inject Targets targets;

  /** All targets, sorted by name. */
  public record TargetList(List<TargetRecord> targets) {}

  @GET
  @Operation(summary = "List the targets, without their secrets")
  public TargetList listTargets() {
    return new TargetList(targets.list());
  }

  @PUT
  @Path("{name}")
  @Operation(summary = "Create a target, or replace it whole")
  @RequestBody(
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = Map.class)))
  public TargetRecord putTarget(@PathParam("name") String name, InputStream settings) {
    return targets.put(name, JsonInput.readStringMap(settings));
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Read a target, without its secrets")
  public TargetRecord getTarget(@PathParam("name") String name) {
    return targets.get(name);
  }

  @DELETE
  @Path("{name}")
  @Operation(summary = "Remove a target")
  public void deleteTarget(@PathParam("name") String name) {
    targets.delete(name);
  }
}
