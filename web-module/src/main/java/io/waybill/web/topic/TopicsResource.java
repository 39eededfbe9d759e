package io.waybill.web.topic;

import io.waybill.Body;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.web.http.RequestBodyReader;
import io.waybill.web.queue.QueueJson;
import io.waybill.web.send.SendParameters;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Manages topics, and publishes to them. */
@Path("topics")
@Tag(name = "Topics")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class TopicsResource {
  @Inject Queues queues;
  @Inject Waybill waybill;

  /** A topic as HTTP clients see it. */
  @Schema(name = "Topic")
  public record TopicJson(String name, List<QueueJson> subscriptions) {
    static TopicJson of(Topic topic) {
      return new TopicJson(
          topic.name(), topic.subscriptions().stream().map(QueueJson::of).toList());
    }
  }

  /** All topics, sorted by name. */
  public record TopicList(List<TopicJson> topics) {}

  /** The id that each subscription's job names as its publication. */
  public record Published(String publication) {}

  @GET
  @Operation(summary = "List the topics with their subscriptions")
  public TopicList listTopics() {
    return new TopicList(Topic.listAll(queues).stream().map(TopicJson::of).toList());
  }

  @PUT
  @Path("{name}")
  @Operation(summary = "Create a topic if it is missing")
  public TopicJson putTopic(@PathParam("name") String name) {
    queues.putTopic(name);
    return getTopic(name);
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Read a topic's subscriptions")
  public TopicJson getTopic(@PathParam("name") String name) {
    return TopicJson.of(Topic.getByName(name, queues));
  }

  @DELETE
  @Path("{name}")
  @Operation(summary = "Remove a topic and its subscriptions")
  public void deleteTopic(@PathParam("name") String name) {
    queues.deleteTopic(name);
  }

  @POST
  @Path("{name}/messages")
  @Operation(summary = "Publish the request's body; each matching subscription gets a job")
  @APIResponseSchema(
      value = Published.class,
      responseCode = "202",
      responseDescription = "The publication's id")
  public Response publishMessage(
      @PathParam("name") String name,
      @BeanParam SendParameters parameters,
      @BeanParam RequestBodyReader bodyReader,
      InputStream entityStream) {
    try (Body body = bodyReader.readBody(entityStream)) {
      return Response.accepted(
              new Published(waybill.publish(parameters.toJob(name, body)).toString()))
          .build();
    }
  }
}
