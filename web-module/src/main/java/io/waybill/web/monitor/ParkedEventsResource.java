package io.waybill.web.monitor;

import io.waybill.server.facade.ParkedEventsBean;
import io.waybill.server.facade.ParkedEventsBean.ParkedEventList;
import io.waybill.server.facade.ParkedEventsBean.ParkedEventResult;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Lists, replays and discards the ledger events that the history rejected. */
@Path("parked-events")
@Tag(name = "Overview")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class ParkedEventsResource {
  @Inject ParkedEventsBean parkedEvents;

  @GET
  @Operation(summary = "List the oldest ledger events that could not be written")
  public ParkedEventList listParkedEvents() {
    return parkedEvents.listEvents();
  }

  @POST
  @Path("replay")
  @Operation(summary = "Write parked events to the history again")
  public ParkedEventResult replayParkedEvents(
      @QueryParam("id") List<String> ids, @QueryParam("all") @Nullable String all) {
    return parkedEvents.replayEvents(ids, ParameterParser.parseFlag("all", all));
  }

  @POST
  @Path("discard")
  @Operation(summary = "Delete parked events")
  public ParkedEventResult discardParkedEvents(
      @QueryParam("id") List<String> ids, @QueryParam("all") @Nullable String all) {
    return parkedEvents.discardEvents(ids, ParameterParser.parseFlag("all", all));
  }
}
