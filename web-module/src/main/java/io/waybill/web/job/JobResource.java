package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Jobs;
import io.waybill.web.http.Download;
import io.waybill.web.http.LongPollExecutor;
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
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Reads one job, and acts on it. */
@Path("jobs")
@Tag(name = "Jobs")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class JobResource {
  @Inject Jobs jobs;
  @Inject JobLookup jobLookup;
  @Inject LongPollExecutor longPollExecutor;

  /** A one-sentence explanation of the job's state. */
  public record Why(String why) {}

  @GET
  @Path("{id}")
  @Operation(summary = "Read a job; with wait, once it has finished")
  @APIResponseSchema(value = JobJson.class, responseCode = "200", responseDescription = "The job")
  @APIResponse(responseCode = "202", description = "The wait ended before the job did")
  public void getJob(
      @PathParam("id") String id,
      @QueryParam("wait") @Nullable String wait,
      @Suspended AsyncResponse response) {
    JobId jobId = JobLookup.parseJobId(id);
    ParameterParser.parseWaitTimeout(wait)
        .ifPresentOrElse(
            timeout ->
                longPollExecutor.respondAsync(
                    response, () -> jobLookup.awaitJob(jobId, timeout).build()),
            () -> response.resume(JobJson.of(jobLookup.getJob(jobId))));
  }

  @GET
  @Path("{id}/body")
  @Produces(MediaType.WILDCARD)
  @Operation(summary = "Download the body as it was sent")
  public Response downloadBody(@PathParam("id") String id) {
    JobId jobId = JobLookup.parseJobId(id);
    return Download.createResponse(jobs.body(jobId), jobId + "-body");
  }

  @GET
  @Path("{id}/result")
  @Produces(MediaType.WILDCARD)
  @Operation(summary = "Download what the worker returned")
  public Response downloadResult(@PathParam("id") String id) {
    JobId jobId = JobLookup.parseJobId(id);
    return Download.createResponse(jobs.result(jobId), jobId + "-result");
  }

  @GET
  @Path("{id}/why")
  @Operation(summary = "Say why the job is where it is")
  public Why getWaitReason(@PathParam("id") String id) {
    return new Why(jobs.why(JobLookup.parseJobId(id)));
  }

  @POST
  @Path("{id}/cancel")
  @Operation(summary = "Cancel a job that has not started, or ask a running one to stop")
  public JobJson cancelJob(@PathParam("id") String id) {
    return JobJson.of(jobs.cancel(JobLookup.parseJobId(id)));
  }

  @POST
  @Path("{id}/retry")
  @Operation(summary = "Run a finished job again under the same id")
  public JobJson retryJob(@PathParam("id") String id) {
    return JobJson.of(jobs.retry(JobLookup.parseJobId(id)));
  }

  @POST
  @Path("{id}/run-now")
  @Operation(summary = "Make a scheduled or retrying job due")
  public JobJson runJobNow(@PathParam("id") String id) {
    return JobJson.of(jobs.runNow(JobLookup.parseJobId(id)));
  }

  @POST
  @Path("{id}/move")
  @Operation(summary = "Move a job that has not started to another queue")
  public JobJson moveJob(@PathParam("id") String id, @QueryParam("queue") @Nullable String queue) {
    return JobJson.of(
        jobs.move(JobLookup.parseJobId(id), ParameterParser.requireText("queue", queue)));
  }

  @POST
  @Path("{id}/dismiss")
  @Operation(summary = "Mark a failed or interrupted job as dealt with")
  public JobJson dismissJob(@PathParam("id") String id) {
    return JobJson.of(jobs.dismiss(JobLookup.parseJobId(id)));
  }

  @POST
  @Path("{id}/resend")
  @Operation(summary = "Send a copy of the job with the request's body")
  @APIResponseSchema(value = JobJson.class, responseCode = "202", responseDescription = "The copy")
  public Response resendJob(
      @PathParam("id") String id,
      @BeanParam RequestBodyReader bodyReader,
      InputStream entityStream) {
    try (Body body = bodyReader.readBody(entityStream)) {
      return Response.accepted(
              JobJson.of(jobLookup.getJob(jobs.resend(JobLookup.parseJobId(id), body))))
          .build();
    }
  }
}
