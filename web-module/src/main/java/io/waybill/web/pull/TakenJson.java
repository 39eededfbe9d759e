package io.waybill.web.pull;

import io.waybill.Received;
import io.waybill.web.job.InlineBody;
import io.waybill.web.job.JobJson;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A {@link Received} job as HTTP clients see it. */
@Schema(name = "Taken")
public record TakenJson(
    String id,
    String lease,
    long leaseMs,
    String queue,
    String action,
    int attempt,
    String submitter,
    @Nullable String correlationId,
    int priority,
    Map<String, Object> properties,
    InlineBody body) {

  static TakenJson of(Received job) {
    return new TakenJson(
        job.id().toString(),
        job.lease().token(),
        job.leaseTime().toMillis(),
        job.queue(),
        job.action(),
        job.attempt(),
        job.submitter(),
        job.correlationId(),
        job.priority(),
        JobJson.toJsonProperties(job.properties()),
        InlineBody.of(job.body()));
  }
}
