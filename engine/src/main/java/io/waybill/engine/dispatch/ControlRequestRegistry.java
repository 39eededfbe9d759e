package io.waybill.engine.dispatch;

import io.waybill.JobId;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.wire.message.JobMetadata;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The pending cancel and move requests that this node knows. */
final class ControlRequestRegistry {
  private final Map<JobId, ControlRequest> requests = new ConcurrentHashMap<>();

  void add(ControlRequest request) {
    requests.put(request.id(), request);
  }

  void remove(ControlRequest request) {
    requests.remove(request.id(), request);
  }

  @Nullable ControlRequest find(String queue, JobMetadata job) {
    ControlRequest request = requests.get(job.id());
    return request != null && request.appliesTo(queue, job.run()) ? request : null;
  }
}
