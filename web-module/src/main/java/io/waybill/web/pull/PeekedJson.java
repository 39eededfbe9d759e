package io.waybill.web.pull;

import io.waybill.Peeked;
import io.waybill.web.job.InlineBody;
import io.waybill.web.job.JobJson;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A {@link Peeked} job as HTTP clients see it. */
@Schema(name = "Peeked")
public record PeekedJson(JobJson job, @Nullable InlineBody body) {
  static PeekedJson of(Peeked peeked) {
    return new PeekedJson(
        JobJson.of(peeked.job()), peeked.body() == null ? null : InlineBody.of(peeked.body()));
  }
}
