package io.waybill.web.overview;

import static io.waybill.web.job.JobJson.toMillis;

import io.waybill.WaybillException;
import io.waybill.server.facade.ActivityBean;
import io.waybill.server.history.statistics.ActivityStatistics;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Per-minute statistics for the charts. */
@Path("activity")
@Tag(name = "Overview")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class ActivityResource {
  private static final int MINUTES_PER_HOUR = 60;
  private static final int MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR;

  @Inject ActivityBean activity;

  /** The jobs that finished in one minute, and the time percentiles of those that succeeded. */
  public record Minute(
      Instant start,
      long succeeded,
      long failed,
      @Nullable Double waitP50Ms,
      @Nullable Double waitP95Ms,
      @Nullable Double runP50Ms,
      @Nullable Double runP95Ms) {
    static Minute of(ActivityStatistics.Minute minute) {
      return new Minute(
          minute.start(),
          minute.succeeded(),
          minute.failed(),
          toMillis(minute.waitP50()),
          toMillis(minute.waitP95()),
          toMillis(minute.runP50()),
          toMillis(minute.runP95()));
    }
  }

  /** Oldest first; the last minute is incomplete. */
  public record Minutes(List<Minute> minutes) {}

  @GET
  @Operation(
      summary =
          "Read throughput, failures, and wait and run percentiles for each of the last minutes")
  public Minutes getActivity(
      @QueryParam("minutes") @Nullable String minutes,
      @QueryParam("queue") @Nullable String queue) {
    int minuteCount = ParameterParser.parseOptionalInt("minutes", minutes).orElse(MINUTES_PER_HOUR);
    if (minuteCount < 1 || minuteCount > MINUTES_PER_DAY) {
      throw WaybillException.invalid("%d is not between 1 and %d", minuteCount, MINUTES_PER_DAY)
          .inField("minutes");
    }
    return new Minutes(
        ParameterParser.parseOptional(
                "queue", queue, name -> activity.getRecentMinutes(minuteCount, name))
            .orElseGet(() -> activity.getRecentMinutes(minuteCount, null))
            .stream()
            .map(Minute::of)
            .toList());
  }
}
