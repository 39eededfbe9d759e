package io.waybill.wire.message;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.Trace;
import io.waybill.WaybillException;
import io.waybill.internal.policy.KeyRules;
import io.waybill.internal.text.JobDependencies;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.reader.MessageUtil;
import org.jspecify.annotations.Nullable;

/**
 * The headers that the sender set on a job, which are preserved across retries.
 *
 * @param expiresAt in epoch milliseconds; 0 for never
 * @param messageId the JMS message id, if it is not the job's id
 * @param values the sender's properties, and the JMS headers that Artemis stores as properties
 */
public record Headers(
    int priority, long expiresAt, @Nullable UUID messageId, Map<String, Object> values) {
  public static final Headers NONE = new Headers(Job.DEFAULT_PRIORITY, 0, null, Map.of());

  public static final String CORRELATION_ID = MessageUtil.CORRELATIONID_HEADER_NAME_STRING;
  public static final String REPLY_TO = MessageUtil.REPLYTO_HEADER_NAME.toString();
  public static final String ORDER_KEY = Message.HDR_GROUP_ID.toString();

  public @Nullable String getText(String name) {
    Object value = values.get(name);
    return value == null || value instanceof byte[] ? null : value.toString();
  }

  public @Nullable String getCorrelationId() {
    return getText(CORRELATION_ID);
  }

  public @Nullable String getReplyTo() {
    return getText(REPLY_TO);
  }

  public @Nullable String getOrderKey() {
    return getText(ORDER_KEY);
  }

  /** A blank key counts as absent; otherwise all sends with a blank key would become one job. */
  public @Nullable String getIdempotencyKey() {
    String key = getText(Property.IDEMPOTENCY_KEY);
    return key == null || key.isBlank() ? null : key;
  }

  /** The stripped fairness key, or null if it is absent or blank. */
  public @Nullable String getFairnessKey() {
    return KeyRules.getValue(values, Property.FAIRNESS_KEY);
  }

  /** The stripped unique key, or null if it is absent or blank. */
  public @Nullable String getUniqueKey() {
    return KeyRules.getValue(values, Property.UNIQUE_KEY);
  }

  /**
   * The debounce delay, or 0 if there is none. Never throws: {@link JobValidator} rejects an
   * invalid value in a new job, but a stored job may have its sender's own property of this name.
   */
  public long getDebounceMillis() {
    try {
      return KeyRules.parseDebounce(values).toMillis();
    } catch (WaybillException _) {
      return 0;
    }
  }

  public @Nullable JobId getJobId(String name) {
    String id = getText(name);
    return id == null ? null : JobId.parse(id);
  }

  /** The jobs that this one waits for. */
  public List<JobId> dependencyIds() {
    return JobDependencies.parseIds(values.get(Property.AFTER));
  }

  /** Returns the headers that propagate the job's trace context, or an empty map. */
  public Map<String, String> getTraceHeaders() {
    return values.containsKey(Property.TRACE_PARENT)
        ? Trace.in(values).map(Trace::headers).orElse(Map.of())
        : Map.of();
  }

  public @Nullable JobId getGroupId() {
    return WorkflowProperties.findGroupId(values);
  }

  public boolean isBatch() {
    return values.containsKey(InternalProperties.BATCH);
  }

  /** The sender's own properties, by name. */
  public Map<String, Object> getProperties() {
    var userProperties = new TreeMap<>(values);
    userProperties.keySet().removeIf(Property::isReserved);
    return userProperties;
  }

  public boolean hasExpired(InstantSource clock) {
    return expiresAt != 0 && expiresAt <= clock.millis();
  }

  public Headers withValue(String name, Object value) {
    var newValues = new HashMap<>(values);
    newValues.put(name, value);
    return new Headers(priority, expiresAt, messageId, newValues);
  }

  public Headers withoutValue(String name) {
    var newValues = new HashMap<>(values);
    newValues.remove(name);
    return new Headers(priority, expiresAt, messageId, newValues);
  }

  public Headers withExpiresAt(long millis) {
    return new Headers(priority, millis, messageId, values);
  }

  public byte[] encode() {
    return writeTo(new Encoder()).toBytes();
  }

  public static Headers decode(byte[] bytes) {
    return readFrom(new Decoder(bytes));
  }

  public Encoder writeTo(Encoder out) {
    return out.writeByte(priority)
        .writeLong(expiresAt)
        .writeOptional(messageId, out::writeUuid)
        .writeProperties(values);
  }

  public static Headers readFrom(Decoder in) {
    return new Headers(
        in.readByte(), in.readLong(), in.readOptional(in::readUuid), in.readProperties());
  }
}
