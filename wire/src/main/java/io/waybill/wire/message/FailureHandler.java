package io.waybill.wire.message;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;

/**
 * A job that is sent when another fails. Its delay and time to live count from that failure.
 *
 * @param key identifies the registration within its job, so that a repeated one has no effect
 * @param queue a canonical queue name
 * @param submitter the ID of the user or application that registered it
 * @param runAt in epoch milliseconds; 0 unless the handler has a fixed start time
 * @param timeToLiveMillis 0 for no expiry
 */
public record FailureHandler(
    String key,
    String queue,
    String action,
    String submitter,
    long delayMillis,
    long runAt,
    long timeToLiveMillis,
    Headers headers,
    Body body) {

  /**
   * Validates {@code job} as a handler. The caller resolves {@code queue}, and checks the rights of
   * {@code submitter}.
   */
  public static FailureHandler of(String key, Job job, String queue, String submitter) {
    WorkflowProperties.checkHandler(job);
    FailureHandlers.checkSize(job.body().size());
    var values = new HashMap<>(job.properties());
    if (job.correlationId() != null) {
      values.put(Headers.CORRELATION_ID, job.correlationId());
    }
    if (job.orderKey() != null) {
      values.put(Headers.ORDER_KEY, job.orderKey());
    }
    long dueAt = job.dueAt(Instant.EPOCH).toEpochMilli();
    boolean hasFixedTime = job.dueAt(Instant.EPOCH).equals(job.dueAt(Instant.ofEpochSecond(1)));
    Duration timeToLive = job.timeToLive();
    var handler =
        new FailureHandler(
            key,
            queue,
            job.action(),
            submitter,
            hasFixedTime ? 0 : dueAt,
            hasFixedTime ? dueAt : 0,
            timeToLive == null ? 0 : Math.max(1, timeToLive.toMillis()),
            new Headers(job.priority(), 0, null, values),
            job.body());
    JobValidator.checkContentType(job.body().contentType());
    JobValidator.checkMetadata(handler.toMetadata(handler.headers, System.currentTimeMillis()));
    return handler;
  }

  /** Creates the new job that handles the end of {@code failedJob} in {@code state}. */
  public JobMetadata createJob(
      JobMetadata failedJob, JobState state, String error, long nowMillis) {
    var values =
        new HashMap<>(
            WorkflowProperties.addFailureCause(headers.values(), failedJob.id(), state, error));
    values.put(InternalProperties.PARENT, failedJob.id().toString());
    if (!values.containsKey(Property.TRACE_PARENT)) {
      values.putAll(failedJob.headers().getTraceHeaders());
    }
    String correlationId = failedJob.headers().getCorrelationId();
    if (correlationId != null) {
      values.putIfAbsent(Headers.CORRELATION_ID, correlationId);
    }
    return toMetadata(new Headers(headers.priority(), 0, null, values), nowMillis);
  }

  private JobMetadata toMetadata(Headers jobHeaders, long nowMillis) {
    long dueAt = Math.max(runAt, nowMillis + delayMillis);
    return new JobMetadata(
        JobIdGenerator.nextId(),
        action,
        submitter,
        JobMetadata.NEW,
        1,
        dueAt > nowMillis ? dueAt : 0,
        jobHeaders.withExpiresAt(timeToLiveMillis == 0 ? 0 : nowMillis + timeToLiveMillis));
  }

  public void writeTo(Encoder out) {
    out.writeString(key).writeString(queue).writeString(action).writeString(submitter);
    out.writeLong(delayMillis).writeLong(runAt).writeLong(timeToLiveMillis);
    headers.writeTo(out).writeBody(body);
  }

  public static FailureHandler readFrom(Decoder in) {
    return new FailureHandler(
        in.readString(),
        in.readString(),
        in.readString(),
        in.readString(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        Headers.readFrom(in),
        in.readBody());
  }
}
