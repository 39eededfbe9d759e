package io.waybill.engine.step;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.StepRecord;
import io.waybill.internal.text.Names;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.FailureHandler;
import io.waybill.wire.message.FailureHandlers;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts between the steps of {@link io.waybill.Attempt#onFailure} and a job's handlers. */
public final class HandlerSteps {
  private static final String KEY_PREFIX = "step:";

  private HandlerSteps() {}

  /** Returns {@code step} with the encoded handler as its result. */
  static StepRecord attachHandler(StepRecord step, Job job, String queue, String submitter) {
    var out = new Encoder();
    FailureHandler.of(KEY_PREFIX + Names.toKey(step.name()), job, queue, submitter).writeTo(out);
    return step.withResult(Body.of(out.toBytes()));
  }

  /** Returns the job with the handlers of {@code steps}, each in place of its earlier version. */
  public static JobMetadata addHandlers(JobMetadata job, List<StepRecord> steps) {
    Map<String, FailureHandler> stepHandlers = new LinkedHashMap<>();
    for (StepRecord step : steps) {
      Body encoded = step.result();
      if (step.kind() == StepRecord.Kind.HANDLER && encoded != null) {
        FailureHandler handler = FailureHandler.readFrom(new Decoder(encoded.bytes()));
        stepHandlers.put(handler.key(), handler);
      }
    }
    if (stepHandlers.isEmpty()) {
      return job;
    }
    var handlers = new ArrayList<>(FailureHandlers.readHandlers(job.headers().values()));
    handlers.removeIf(handler -> stepHandlers.containsKey(handler.key()));
    handlers.addAll(stepHandlers.values());
    JobMetadata result =
        job.withHeaders(job.headers().withoutValue(InternalProperties.FAILURE_HANDLERS));
    for (FailureHandler handler : handlers) {
      result = FailureHandlers.addHandler(result, handler);
    }
    return result;
  }
}
