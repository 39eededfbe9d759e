package io.waybill.web.send;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.Limits;
import io.waybill.Property;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.facade.JobRelationsBean;
import io.waybill.server.job.group.JobGroupSender.SentGroup;
import io.waybill.web.http.LongPollExecutor;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.http.RequestBodyReader;
import io.waybill.web.job.JobJson;
import io.waybill.web.job.JobLookup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Sends jobs to a queue. */
@Path("queues")
@Tag(name = "Sending")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class SendResource {
  @Inject Waybill waybill;
  @Inject JobRelationsBean jobRelations;
  @Inject TimeSource clock;
  @Inject JobLookup jobLookup;
  @Inject LongPollExecutor longPollExecutor;

  /** The jobs' ids, in the order of the request, and their group's id if they have one. */
  public record Sent(List<String> ids, @Nullable String jobGroup) {}

  @POST
  @Path("{name}/jobs")
  @Operation(
      summary = "Send a job whose body is the request's; with wait, answer once it has finished")
  @APIResponseSchema(
      value = JobJson.class,
      responseCode = "202",
      responseDescription = "The job, stored durably")
  @APIResponse(responseCode = "200", description = "The job, finished within the wait")
  public void sendJob(
      @PathParam("name") String queue,
      @BeanParam SendParameters parameters,
      @QueryParam("wait") @Nullable String wait,
      @BeanParam RequestBodyReader bodyReader,
      InputStream entityStream,
      @Context SecurityContext securityContext,
      @Context UriInfo uri,
      @Suspended AsyncResponse response) {
    Optional<Duration> waitTimeout = ParameterParser.parseWaitTimeout(wait);
    Job job = parameters.toJob(queue, bodyReader.readBody(entityStream));
    String submitter = securityContext.getUserPrincipal().getName();
    String jobsPath = uri.getBaseUri().getRawPath().replaceFirst("/?$", "/jobs/");
    // The send ends on this thread, so that a waiting request retains no body.
    Supplier<Supplier<?>> sendJob =
        () -> {
          Instant sentAt = clock.instant().truncatedTo(ChronoUnit.MILLIS);
          JobRecord acceptedJob =
              AcceptedJobMapper.toJobRecord(waybill.send(job), job, submitter, sentAt);
          return () ->
              createResponse(acceptedJob, waitTimeout)
                  .header("Location", jobsPath + acceptedJob.id())
                  .build();
        };
    try (Body body = job.body()) {
      if (waitTimeout.isPresent()) {
        longPollExecutor.prepareAndRespondAsync(response, sendJob);
      } else {
        response.resume(sendJob.get().get());
      }
    }
  }

  private Response.ResponseBuilder createResponse(JobRecord acceptedJob, Optional<Duration> wait) {
    JobRecord job = acceptedJob;
    try {
      // A repeated idempotency key or unique key refers to an existing job, in any state.
      boolean mayExist =
          acceptedJob.properties().containsKey(Property.IDEMPOTENCY_KEY)
              || acceptedJob.properties().containsKey(Property.UNIQUE_KEY);
      if (wait.isPresent()) {
        return mayExist
            ? jobLookup.awaitJob(acceptedJob.id(), wait.get())
            : jobLookup.awaitNewJob(acceptedJob.id(), wait.get());
      } else if (mayExist) {
        job = jobLookup.getJob(acceptedJob.id());
      }
    } catch (WaybillException historyUnavailable) {
      // The job has been sent. Reporting an error now could make the caller send it twice.
    }
    return Response.accepted(JobJson.of(job));
  }

  @POST
  @Path("{name}/jobs/bulk")
  @Operation(
      summary = "Send a JSON array or JSON Lines of jobs, all or none",
      description =
          "Each object has action, body or base64, contentType, properties, idempotencyKey, and any option of a single send.")
  @APIResponseSchema(
      value = Sent.class,
      responseCode = "202",
      responseDescription = "The jobs' ids")
  public Response sendJobs(
      @PathParam("name") String queue,
      @Parameter(description = "true for a new, sealed job group, or the id of one to add to")
          @QueryParam("jobGroup")
          @Nullable String jobGroup,
      @BeanParam TraceHeaders trace,
      InputStream json) {
    JobId groupId = jobGroup != null && JobId.isValid(jobGroup) ? JobId.parse(jobGroup) : null;
    boolean createsGroup = groupId == null && ParameterParser.parseFlag("jobGroup", jobGroup);
    int maxJobCount = createsGroup ? Limits.JOBS_PER_GROUP : Limits.JOBS_PER_SEND;
    List<Job> jobs =
        BulkSendParser.parseJobs(queue, json, maxJobCount).stream()
            .map(job -> trace.addTo(groupId == null ? job : job.withGroup(groupId)))
            .toList();
    if (createsGroup) {
      SentGroup group = jobRelations.sendGroup(jobs);
      return createSentResponse(group.jobIds(), group.id());
    }
    return createSentResponse(waybill.sendAll(jobs), groupId);
  }

  private static Response createSentResponse(List<JobId> ids, @Nullable JobId groupId) {
    return Response.accepted(
            new Sent(ids.stream().map(JobId::toString).toList(), Objects.toString(groupId, null)))
        .build();
  }
}
