package io.waybill.web.queue;

import io.waybill.Queues;
import io.waybill.web.http.JsonInput;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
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

/** Manages queues, and subscriptions under the name {@code NAME@TOPIC}. */
@Path("queues")
@Tag(name = "Queues")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class QueuesResource {
  @Inject Queues queues;

  /** All queues, sorted by name. */
  public record QueueList(List<QueueJson> queues) {}

  @GET
  @Operation(summary = "List the queues and subscriptions")
  public QueueList listQueues() {
    return new QueueList(queues.list().stream().map(QueueJson::of).toList());
  }

  @PUT
  @Path("{name}")
  @Operation(
      summary =
          "Create a queue or a subscription (NAME@TOPIC), or change the settings that are named")
  @RequestBody(
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = Map.class)))
  public QueueJson putQueue(@PathParam("name") String name, InputStream settings) {
    return QueueJson.of(queues.put(name, JsonInput.readStringMap(settings)));
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Read a queue's settings and counts")
  public QueueJson getQueue(@PathParam("name") String name) {
    return QueueJson.of(queues.get(name));
  }

  @DELETE
  @Path("{name}")
  @Operation(summary = "Remove a queue and cancel its unfinished jobs; its history stays")
  public void deleteQueue(@PathParam("name") String name) {
    queues.delete(name);
  }

  @POST
  @Path("{name}/pause")
  @Operation(summary = "Let running jobs finish, and start no others")
  public QueueJson pauseQueue(@PathParam("name") String name) {
    return QueueJson.of(queues.pause(name));
  }

  @POST
  @Path("{name}/resume")
  @Operation(summary = "Undo a pause")
  public QueueJson resumeQueue(@PathParam("name") String name) {
    return QueueJson.of(queues.resume(name));
  }
}
