package io.waybill.web.send;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.web.http.InstantParser;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.QueryParam;
import java.util.EnumMap;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters common to a send and a publication, for use as a {@code @BeanParam}. */
public class SendParameters {
  @Parameter(description = "Picks the worker method")
  @QueryParam("action")
  @Nullable String action;

  @QueryParam("correlationId")
  @Nullable String correlationId;

  @Parameter(description = "From 0 to 9; higher goes first")
  @QueryParam("priority")
  @Nullable String priority;

  @Parameter(description = "The job expires unless it starts within this long, like 500ms or 10s")
  @QueryParam("ttl")
  @Nullable String timeToLive;

  @Parameter(description = "The job starts no sooner than this long after the send")
  @QueryParam("delay")
  @Nullable String delay;

  @Parameter(description = "The job starts no sooner than this time")
  @QueryParam("runAt")
  @Nullable String runAt;

  @Parameter(description = "The zone of a runAt without an offset; UTC if absent")
  @QueryParam("zone")
  @Nullable String zone;

  @QueryParam("label")
  @Nullable String label;

  @Parameter(description = "Jobs with one key run one at a time, in order")
  @QueryParam("orderKey")
  @Nullable String orderKey;

  @Parameter(description = "Within a priority, keys take turns; the limits per key apply to it")
  @QueryParam("fairnessKey")
  @Nullable String fairnessKey;

  @Parameter(description = "While a job with this key has not started, the send returns that job")
  @QueryParam("uniqueKey")
  @Nullable String uniqueKey;

  @Parameter(description = "With uniqueKey: each send replaces the body and restarts this delay")
  @QueryParam("debounce")
  @Nullable String debounce;

  // Documented as a string, so that generated clients keep their signature.
  @Parameter(
      description =
          "The ids of jobs or job groups to wait for, with commas; it may also be repeated",
      schema = @Schema(implementation = String.class))
  @QueryParam("after")
  List<String> after = List.of();

  @Parameter(description = "With after: succeeded (the default), finished or failed")
  @QueryParam("when")
  @Nullable String when;

  @Parameter(description = "The id of the job group that the job joins")
  @QueryParam("jobGroup")
  @Nullable String jobGroup;

  @Parameter(
      description = "queue:action of a job that is sent if this one fails; repeat it for more")
  @QueryParam("onFailure")
  List<String> onFailure = List.of();

  @Parameter(
      description = "A queue that gets the result if the job succeeds after its time to live")
  @QueryParam("lateNoticeTo")
  @Nullable String lateNoticeTo;

  @Parameter(description = "false for no reply when the job expires")
  @QueryParam("expiryNotice")
  @Nullable String expiryNotice;

  @Parameter(description = "name=value, or with a JMS type, like amount:int=5")
  @QueryParam("property")
  List<String> properties = List.of();

  @Parameter(description = "All sends of one key to one queue make one job")
  @HeaderParam("Idempotency-Key")
  @Nullable String idempotencyKey;

  @BeanParam TraceHeaders trace = new TraceHeaders();

  /** The job that the parameters describe. */
  public Job toJob(String queue, Body body) {
    var optionValues = new EnumMap<SendOption, @Nullable String>(SendOption.class);
    optionValues.put(SendOption.CORRELATION_ID, correlationId);
    optionValues.put(SendOption.PRIORITY, priority);
    optionValues.put(SendOption.TIME_TO_LIVE, timeToLive);
    optionValues.put(SendOption.DELAY, delay);
    optionValues.put(SendOption.RUN_AT, runAt);
    optionValues.put(SendOption.LABEL, label);
    optionValues.put(SendOption.ORDER_KEY, orderKey);
    optionValues.put(SendOption.FAIRNESS_KEY, fairnessKey);
    optionValues.put(SendOption.UNIQUE_KEY, uniqueKey);
    optionValues.put(SendOption.DEBOUNCE, debounce);
    optionValues.put(SendOption.AFTER, String.join(",", after));
    optionValues.put(SendOption.WHEN, when);
    optionValues.put(SendOption.JOB_GROUP, jobGroup);
    optionValues.put(SendOption.ON_FAILURE, String.join(",", onFailure));
    optionValues.put(SendOption.LATE_NOTICE_TO, lateNoticeTo);
    optionValues.put(SendOption.EXPIRY_NOTICE, expiryNotice);
    optionValues.put(SendOption.IDEMPOTENCY_KEY, idempotencyKey);
    Job baseJob = Job.of(queue, Objects.requireNonNullElse(action, ""), body);
    return trace.addTo(
        TypedPropertyParser.addProperties(
            SendOption.applyAll(baseJob, optionValues, InstantParser.createClock(zone)),
            properties));
  }
}
