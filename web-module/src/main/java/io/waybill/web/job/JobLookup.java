package io.waybill.web.job;

import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.internal.JobErrors;
import io.waybill.server.facade.JobCompletionBean;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.core.Response;
import java.time.Duration;

/** Looks up the job that a URL names. */
@ApplicationScoped
public class JobLookup {
  @Inject Waybill waybill;
  @Inject JobCompletionBean jobCompletion;

  /** Parses the job id in a path. A malformed id is reported as not found. */
  public static JobId parseJobId(String text) {
    if (!JobId.isValid(text)) {
      throw WaybillException.notFound("\"%s\" is not a job id", text);
    }
    return JobId.parse(text);
  }

  /** Returns the job's current record. */
  public JobRecord getJob(JobId id) {
    return waybill.find(id).orElseThrow(() -> JobErrors.createNotFoundException(id));
  }

  /** Responds with 200 and the finished job, or with 202 and the unfinished job on timeout. */
  public Response.ResponseBuilder awaitJob(JobId id, Duration timeout) {
    return createResponse(jobCompletion.awaitCompletion(id, timeout).orElseGet(() -> getJob(id)));
  }

  /** Like {@link #awaitJob}, for a job that this request has just sent. */
  public Response.ResponseBuilder awaitNewJob(JobId id, Duration timeout) {
    return createResponse(
        jobCompletion.awaitNewJobCompletion(id, timeout).orElseGet(() -> getJob(id)));
  }

  private static Response.ResponseBuilder createResponse(JobRecord job) {
    return Response.status(job.state().isFinished() ? 200 : 202).entity(JobJson.of(job));
  }
}
