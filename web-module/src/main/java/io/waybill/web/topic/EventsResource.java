package io.waybill.web.topic;

import io.waybill.Right;
import io.waybill.Selector;
import io.waybill.server.queue.TopicSubscriber;
import io.waybill.server.security.caller.Caller;
import io.waybill.web.http.LongPollExecutor;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Subscribes an HTTP client to a topic. */
@Path("topics")
@Tag(name = "Topics")
@ApplicationScoped
public class EventsResource {
  @Inject TopicSubscriber topicSubscriber;
  @Inject LongPollExecutor longPollExecutor;

  @GET
  @Path("{name}/events")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  @Operation(summary = "Stream what is published from now on, as server-sent events")
  public void streamEvents(
      @PathParam("name") String topic,
      @QueryParam("selector") @Nullable String selector,
      @Context SecurityContext securityContext,
      @Context Sse sse,
      @Context SseEventSink sink)
      throws Exception {
    var caller = Caller.ofUser(securityContext.getUserPrincipal().getName());
    var stream = new EventStream(sse, sink, () -> caller.hasRight(Right.CONSUME, topic));
    AutoCloseable subscription =
        topicSubscriber.subscribe(
            topic,
            ParameterParser.parseOptional("selector", selector, Selector::new).orElse(Selector.ALL),
            caller,
            stream::enqueuePublication);
    try {
      longPollExecutor.submitTask(() -> stream.writeEvents(subscription));
    } catch (RuntimeException e) {
      subscription.close();
      throw e;
    }
  }
}
