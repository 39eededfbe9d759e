package io.waybill.web.schedule;

import io.waybill.ScheduleRecord;
import io.waybill.Schedules;
import io.waybill.web.http.InstantParser;
import io.waybill.web.http.JsonInput;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Manages schedules. */
@Path("schedules")
@Tag(name = "Schedules")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class SchedulesResource {
  @Inject Schedules schedules;

  /** See {@link ScheduleRecord}. */
  public record ScheduleJson(
      String name,
      Map<String, String> settings,
      boolean paused,
      List<Instant> nextRuns,
      @Nullable String lastJob,
      @Nullable String skipped) {
    static ScheduleJson of(ScheduleRecord schedule) {
      return new ScheduleJson(
          schedule.name(),
          schedule.settings(),
          schedule.paused(),
          schedule.nextRuns(),
          Objects.toString(schedule.lastJob(), null),
          schedule.skipped());
    }
  }

  /** All schedules, sorted by name. */
  public record ScheduleList(List<ScheduleJson> schedules) {}

  /** The upcoming fire times of a cron expression. */
  public record NextRuns(List<Instant> nextRuns) {}

  /** The job that was sent. */
  public record Run(String id) {}

  @GET
  @Operation(summary = "List the schedules")
  public ScheduleList listSchedules() {
    return new ScheduleList(schedules.list().stream().map(ScheduleJson::of).toList());
  }

  // No schedule's name starts with an underscore.
  @GET
  @Path("_preview")
  @Operation(summary = "Show when a cron expression would run")
  public NextRuns previewCron(
      @QueryParam("cron") @Nullable String cron,
      @QueryParam("zone") @Nullable String zone,
      @QueryParam("after") @Nullable String after,
      @QueryParam("count") @Nullable String count) {
    Clock clock = InstantParser.createClock(zone);
    return new NextRuns(
        schedules.preview(
            ParameterParser.requireText("cron", cron),
            clock.getZone().getId(),
            ParameterParser.parseOptional("after", after, text -> InstantParser.parse(text, clock))
                .orElseGet(clock::instant),
            ParameterParser.parseOptionalInt("count", count).orElse(5)));
  }

  @PUT
  @Path("{name}")
  @Operation(summary = "Create a schedule, or change the settings that are named")
  @RequestBody(
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = Map.class)))
  public ScheduleJson putSchedule(@PathParam("name") String name, InputStream settings) {
    return ScheduleJson.of(schedules.put(name, JsonInput.readStringMap(settings)));
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Read a schedule and its next runs")
  public ScheduleJson getSchedule(@PathParam("name") String name) {
    return ScheduleJson.of(schedules.get(name));
  }

  @DELETE
  @Path("{name}")
  @Operation(summary = "Remove a schedule; its jobs stay")
  public void deleteSchedule(@PathParam("name") String name) {
    schedules.delete(name);
  }

  @POST
  @Path("{name}/run")
  @Operation(summary = "Send the schedule's job now")
  public Run runNow(@PathParam("name") String name) {
    return new Run(schedules.runNow(name).toString());
  }

  @POST
  @Path("{name}/pause")
  @Operation(summary = "Stop the runs")
  public ScheduleJson pauseSchedule(@PathParam("name") String name) {
    return ScheduleJson.of(schedules.pause(name));
  }

  @POST
  @Path("{name}/resume")
  @Operation(summary = "Go on with the next run from now")
  public ScheduleJson resumeSchedule(@PathParam("name") String name) {
    return ScheduleJson.of(schedules.resume(name));
  }
}
