package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.Jobs;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.Waybill;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.http.RequestBodyReader;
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
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** A job's steps and signals. */
@Path("jobs")
@Tag(name = "Jobs")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class WorkflowResource {
  @Inject Jobs jobs;
  @Inject Waybill waybill;

  /** A {@link StepRecord} as HTTP clients see it. */
  @Schema(name = "Step")
  public record StepJson(
      String name,
      String kind,
      String state,
      int run,
      Instant startedAt,
      @Nullable Double durationMs,
      @Nullable Instant dueAt,
      @Nullable String job,
      @Nullable InlineBody result,
      @Nullable String error,
      boolean caught) {
    static StepJson of(StepRecord step) {
      return new StepJson(
          step.name(),
          step.kind().toString(),
          step.state().toString(),
          step.run(),
          step.startedAt(),
          JobJson.toMillis(step.duration()),
          step.dueAt(),
          Objects.toString(step.job(), null),
          toInlineBody(step.result()),
          step.error(),
          step.caught());
    }
  }

  /** A {@link SignalRecord} as HTTP clients see it. */
  @Schema(name = "Signal")
  public record SignalJson(String name, String sender, Instant sentAt, @Nullable InlineBody body) {
    static SignalJson of(SignalRecord signal) {
      return new SignalJson(
          signal.name(), signal.sender(), signal.sentAt(), toInlineBody(signal.body()));
    }
  }

  /** A job's steps. */
  public record StepList(List<StepJson> steps) {}

  /** A job's signals. */
  public record SignalList(List<SignalJson> signals) {}

  @GET
  @Path("{id}/steps")
  @Operation(summary = "List the job's steps, in the order in which they started")
  public StepList listSteps(@PathParam("id") String id) {
    return new StepList(
        jobs.listSteps(JobLookup.parseJobId(id)).stream().map(StepJson::of).toList());
  }

  @GET
  @Path("{id}/signals")
  @Operation(summary = "List the signals that the job has received")
  public SignalList listSignals(@PathParam("id") String id) {
    return new SignalList(
        jobs.listSignals(JobLookup.parseJobId(id)).stream().map(SignalJson::of).toList());
  }

  @POST
  @Path("{id}/signals/{name}")
  @Operation(summary = "Send the request's body to the job as a signal; 409 if it has finished")
  public void sendSignal(
      @PathParam("id") String id,
      @PathParam("name") String name,
      @BeanParam RequestBodyReader bodyReader,
      InputStream entityStream) {
    try (Body body = bodyReader.readBody(entityStream)) {
      waybill.signal(JobLookup.parseJobId(id), name, body);
    }
  }

  @POST
  @Path("{id}/restart")
  @Operation(summary = "Run a finished job again, and repeat the given step and those after it")
  public JobJson restartJob(@PathParam("id") String id, @QueryParam("step") @Nullable String step) {
    return JobJson.of(
        jobs.restartFromStep(JobLookup.parseJobId(id), ParameterParser.requireText("step", step)));
  }

  private static @Nullable InlineBody toInlineBody(@Nullable Body body) {
    return body == null ? null : InlineBody.of(body);
  }
}
