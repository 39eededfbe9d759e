package io.waybill.wire.message;

import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.internal.text.Names;
import io.waybill.security.account.SubmitterIds;
import io.waybill.wire.address.Addresses;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.jspecify.annotations.Nullable;

/**
 * A job without its body, and its form as a broker message.
 *
 * @param submitter an ID, as defined by {@link SubmitterIds}
 * @param run {@link #NEW} until the job is recorded in the ledger, then 0, and one more for each
 *     manual retry
 * @param dueAt in epoch milliseconds; 0 for immediately
 */
public record JobMetadata(
    JobId id, String action, String submitter, int run, int attempt, long dueAt, Headers headers) {
  public static final int NEW = -1;

  private static final Set<String> RETAINED_RESERVED_PROPERTIES =
      Set.of(
          Headers.CORRELATION_ID,
          Headers.REPLY_TO,
          Headers.ORDER_KEY,
          "JMSType",
          InternalProperties.PARENT,
          InternalProperties.BATCH,
          InternalProperties.FAILURE_HANDLERS,
          InternalProperties.AWAIT,
          InternalProperties.DEPENDENCIES_MET,
          InternalProperties.PUBLICATION);

  /** Reads a message on which the plugin has set the internal properties. */
  public static JobMetadata of(ICoreMessage message) {
    JobId id = readId(message);
    UUID messageId = readMessageId(message);
    long expiresAt = message.getExpiration();
    long dueAt =
        getLongProperty(
            message,
            InternalProperties.DUE,
            Objects.requireNonNullElse(message.getScheduledDeliveryTime(), 0L));
    return new JobMetadata(
        id,
        Objects.requireNonNullElse(message.getStringProperty(InternalProperties.ACTION), ""),
        message.getStringProperty(
            message.containsProperty(InternalProperties.SUBMITTER_ID)
                ? InternalProperties.SUBMITTER_ID
                : InternalProperties.SUBMITTER),
        (int) getLongProperty(message, InternalProperties.RUN, NEW),
        readAttempt(message),
        dueAt,
        new Headers(
            (int) getLongProperty(message, InternalProperties.PRIORITY, message.getPriority()),
            getLongProperty(message, InternalProperties.EXPIRES, expiresAt),
            deriveMessageId(id).equals(messageId) ? null : messageId,
            readHeaderValues(message)));
  }

  private static JobId readId(Message message) {
    return new JobId(UUID.fromString(message.getStringProperty(InternalProperties.ID)));
  }

  /** The id that {@link #ofQueuedMessage} returns, without decoding the headers. */
  public static JobId readQueuedId(String queue, Message message) {
    return Addresses.findTopic(queue) == null || message.containsProperty(InternalProperties.RUN)
        ? readId(message)
        : JobIdGenerator.ofSubscriptionJob(readId(message), queue);
  }

  public static int readAttempt(Message message) {
    return (int) getLongProperty(message, InternalProperties.ATTEMPT, 1);
  }

  /** Identifies a job's stay in a queue, although the scheduler may replace its message. */
  public static long readSequence(Message message) {
    return getLongProperty(message, InternalProperties.SEQUENCE, message.getMessageID());
  }

  /** Reads a message that is in {@code queue}, and is therefore recorded in the ledger. */
  public static JobMetadata ofQueuedMessage(String queue, ICoreMessage message) {
    return of(message).forQueue(queue);
  }

  /**
   * Returns the job that this send creates in {@code queue}. A subscription's job has its own id.
   */
  public JobMetadata forQueue(String queue) {
    if (run != NEW) {
      return this;
    }
    if (Addresses.findTopic(queue) == null) {
      return new JobMetadata(id, action, submitter, 0, attempt, dueAt, headers);
    }
    Headers copy =
        new Headers(headers.priority(), headers.expiresAt(), getMessageId(), headers.values());
    return new JobMetadata(
        JobIdGenerator.ofSubscriptionJob(id, queue),
        action,
        submitter,
        0,
        attempt,
        dueAt,
        copy.withValue(InternalProperties.PUBLICATION, id.toString()));
  }

  public JobMetadata withHeaders(Headers newHeaders) {
    return new JobMetadata(id, action, submitter, run, attempt, dueAt, newHeaders);
  }

  public JobMetadata withAttempt(int attempt, long dueAt) {
    return new JobMetadata(id, action, submitter, run, attempt, dueAt, headers);
  }

  /** Returns the correlation ID of a reply to this job. */
  public Object getReplyCorrelationId() {
    return headers.values().getOrDefault(Headers.CORRELATION_ID, "ID:" + getMessageId());
  }

  private UUID getMessageId() {
    return Objects.requireNonNullElse(headers.messageId(), deriveMessageId(id));
  }

  /** Artemis turns every message id that it reads into a version 1 UUID. */
  private static UUID deriveMessageId(JobId id) {
    long high = (id.uuid().getMostSignificantBits() & ~0xf000L) | 0x1000;
    return new UUID(high, id.uuid().getLeastSignificantBits());
  }

  public void writeTo(ICoreMessage message) {
    message
        .setDurable(true)
        .setPriority((byte) headers.priority())
        .setExpiration(headers.expiresAt());
    message.setTimestamp(System.currentTimeMillis());
    headers.values().forEach(message::putObjectProperty);
    if (dueAt != 0) {
      message.setScheduledDeliveryTime(dueAt);
    }
    if (run != NEW) {
      message
          .putIntProperty(InternalProperties.RUN, run)
          .putIntProperty(InternalProperties.ATTEMPT, attempt);
      message.putLongProperty(InternalProperties.CLOCK, HybridClock.nextTimestamp());
    }
    setMessageId(message, getMessageId());
    setJobProperties(message, id, action, submitter);
  }

  /** Sets the internal properties that identify a message as a job. */
  public static void setJobProperties(
      ICoreMessage message, JobId id, String action, String submitter) {
    message.putStringProperty(InternalProperties.ID, SimpleString.of(id.toString()));
    String submitterName = SubmitterIds.getName(submitter);
    message.putStringProperty(InternalProperties.SUBMITTER, submitterName);
    if (!submitterName.equals(submitter)) {
      message.putStringProperty(InternalProperties.SUBMITTER_ID, submitter);
    }
    if (action.isEmpty()) {
      message.removeProperty(InternalProperties.ACTION);
    } else {
      message.putStringProperty(InternalProperties.ACTION, action);
    }
    if (!action.equals(Names.toKey(action))) {
      message.putStringProperty(InternalProperties.ACTION_KEY, Names.toKey(action));
    }
    if (message.getExpiration() != 0) {
      message.putLongProperty(InternalProperties.EXPIRES, message.getExpiration());
    }
    OriginalOptions.recordOptions(message);
    if (message.getUserID() == null) {
      setMessageId(message, deriveMessageId(id));
    }
  }

  private static void setMessageId(Message message, UUID id) {
    message.setUserID(new org.apache.activemq.artemis.utils.UUID(id));
  }

  private static @Nullable UUID readMessageId(Message message) {
    if (message.getUserID() instanceof org.apache.activemq.artemis.utils.UUID id) {
      ByteBuffer bytes = ByteBuffer.wrap(id.asBytes());
      return new UUID(bytes.getLong(), bytes.getLong());
    }
    return null;
  }

  /** The properties that belong in {@link Headers#values}. */
  public static Map<String, Object> readHeaderValues(ICoreMessage message) {
    var values = new HashMap<String, Object>();
    ((CoreMessage) message)
        .getProperties()
        .forEach((key, value) -> {
          String name = key.toString();
          if (value != null
              && (!Property.isReserved(name) || RETAINED_RESERVED_PROPERTIES.contains(name))) {
            values.put(name, value instanceof SimpleString text ? text.toString() : value);
          }
        });
    return values.isEmpty() ? Map.of() : values;
  }

  private static long getLongProperty(Message message, SimpleString name, long defaultValue) {
    return message.getObjectProperty(name) instanceof Number number
        ? number.longValue()
        : defaultValue;
  }
}
