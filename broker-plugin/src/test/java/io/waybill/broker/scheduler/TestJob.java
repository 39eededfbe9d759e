package io.waybill.broker.scheduler;

import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.util.HashMap;
import java.util.Map;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.jspecify.annotations.Nullable;

/** A job as a test describes it. */
final class TestJob {
  final JobId id = JobIdGenerator.nextId();
  String action = "print";
  String region = "north";
  String fairnessKey = "";
  @Nullable String orderKey;
  int priority = 4;
  long dueAt;
  long expiresAt;
  boolean resumed;

  CoreMessage toMessage() {
    Map<String, Object> values = new HashMap<>(Map.of("region", region));
    if (orderKey != null) {
      values.put(Headers.ORDER_KEY, orderKey);
    }
    if (!fairnessKey.isEmpty()) {
      values.put(Property.FAIRNESS_KEY, fairnessKey);
    }
    var message = new CoreMessage(0, 64);
    new JobMetadata(id, action, "admin", 0, 1, 0, new Headers(priority, expiresAt, null, values))
        .writeTo(message);
    if (resumed) {
      message.putBooleanProperty(InternalProperties.RESUMED, true);
    }
    return message;
  }

  @Override
  public String toString() {
    return "%s(%s, %s, fairnessKey=%s, orderKey=%s, priority=%d, dueAt=%d, resumed=%b)"
        .formatted(id, action, region, fairnessKey, orderKey, priority, dueAt, resumed);
  }
}
