package io.waybill.web.send;

import io.waybill.Job;
import io.waybill.Property;
import io.waybill.Trace;
import jakarta.ws.rs.HeaderParam;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** A request's W3C trace context, for use as a {@code @BeanParam}. */
public class TraceHeaders {
  @Parameter(description = "W3C trace context, which the worker gets")
  @HeaderParam(Property.TRACE_PARENT)
  @Nullable String parent;

  @HeaderParam(Property.TRACE_STATE)
  List<String> state = List.of();

  /** Adds the request's trace context to {@code job}, unless the job has its own. */
  Job addTo(Job job) {
    return job.properties().containsKey(Property.TRACE_PARENT)
        ? job
        : Trace.of(parent, String.join(",", state)).map(job::withTrace).orElse(job);
  }
}
