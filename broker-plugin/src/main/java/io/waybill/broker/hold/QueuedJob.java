package io.waybill.broker.hold;

import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobMetadata;
import java.util.Objects;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.jspecify.annotations.Nullable;

/**
 * The attributes by which a job is scheduled. While a {@link HoldStore} has the job, its fields may
 * change only inside {@link HoldStore#updateJob}.
 */
public final class QueuedJob {
  public static final int MAX_PRIORITY = 9;
  public static final int LANE_COUNT = 128;

  private static final int FORMAT_TAG = 1;
  private static final SimpleString FAIRNESS_KEY = SimpleString.of(Property.FAIRNESS_KEY);

  public final JobId id;

  /** The id of the job's first message in this queue: unique, and ascending in send order. */
  public final long sequence;

  public final int priority;

  /** In lower case. */
  public final String action;

  /** Empty for the key that jobs without one share. */
  public final String fairnessKey;

  public final @Nullable String orderKey;

  /** In epoch milliseconds; 0 for never. */
  public final long expiresAt;

  /** In epoch milliseconds; 0 for immediately. */
  public long dueAt;

  /** Null once the job has started. */
  public @Nullable String uniqueKey;

  /** Whether the job has started before, and so precedes the other jobs of its order key. */
  public boolean resumed;

  public int deliveryCount;
  public QueueCondition condition = QueueCondition.CONSUMER;

  /** The turn of its fairness key in which the job starts. */
  public long round;

  /** Null while the job is in the hold file. */
  @Nullable MessageReference reference;

  /** What the job has added to the {@link MemoryBudget}. */
  int memoryBytes;

  /** Reads a job of {@code queue}, which is a Waybill name. */
  public QueuedJob(String queue, MessageReference reference) {
    Message message = reference.getMessage();
    sequence = JobMetadata.readSequence(message);
    // A message that the broker's administrator moves here is no job, and must not stop the queue.
    id =
        message.containsProperty(InternalProperties.ID)
            ? JobMetadata.readQueuedId(queue, message)
            : new JobId(new UUID(0, sequence));
    priority = Math.clamp(message.getPriority(), 0, MAX_PRIORITY);
    action =
        Objects.toString(
            message.getObjectProperty(
                message.containsProperty(InternalProperties.ACTION_KEY)
                    ? InternalProperties.ACTION_KEY
                    : InternalProperties.ACTION),
            "");
    fairnessKey = readFairnessKey(message);
    Object group = message.getObjectProperty(Message.HDR_GROUP_ID);
    orderKey = group == null ? null : group.toString();
    expiresAt = message.getExpiration();
    uniqueKey = message.getStringProperty(InternalProperties.UNIQUE_KEY);
    resumed = message.containsProperty(InternalProperties.RESUMED);
    attachReference(reference);
  }

  @SuppressWarnings("EnumOrdinal") // The stored code; the enum is append-only.
  QueuedJob(long sequence, byte[] encoded) {
    var in = new Decoder(encoded);
    int tag = in.readByte();
    if (tag != FORMAT_TAG) {
      throw new IllegalStateException(
          "Held job %d has format tag %d, expected %d".formatted(sequence, tag, FORMAT_TAG));
    }
    this.sequence = sequence;
    id = new JobId(in.readUuid());
    priority = in.readByte();
    action = in.readString();
    fairnessKey = in.readString();
    orderKey = in.readOptional(in::readString);
    expiresAt = in.readLong();
    dueAt = in.readLong();
    uniqueKey = in.readOptional(in::readString);
    resumed = in.readBoolean();
    deliveryCount = in.readInt();
    condition = QueueCondition.values()[in.readByte()];
    round = in.readLong();
  }

  @SuppressWarnings("EnumOrdinal") // The stored code; the enum is append-only.
  byte[] encode() {
    var out = new Encoder();
    return out.writeByte(FORMAT_TAG)
        .writeUuid(id.uuid())
        .writeByte(priority)
        .writeString(action)
        .writeString(fairnessKey)
        .writeOptional(orderKey, out::writeString)
        .writeLong(expiresAt)
        .writeLong(dueAt)
        .writeOptional(uniqueKey, out::writeString)
        .writeBoolean(resumed)
        .writeInt(deliveryCount)
        .writeByte(condition.ordinal())
        .writeLong(round)
        .toBytes();
  }

  /** Returns the value that {@link #fairnessKey} has for this message. */
  public static String readFairnessKey(Message message) {
    return Objects.toString(message.getObjectProperty(FAIRNESS_KEY), "").strip();
  }

  /** Takes over the state that Artemis changes on a reference when a delivery fails. */
  public void attachReference(MessageReference newReference) {
    reference = newReference;
    dueAt = newReference.getScheduledDeliveryTime();
    deliveryCount = newReference.getDeliveryCount();
    resumed |= deliveryCount > 0;
    uniqueKey = resumed ? null : uniqueKey;
  }

  public boolean isInMemory() {
    return reference != null;
  }

  /** Requires {@link #isInMemory}. */
  public MessageReference getReference() {
    return Objects.requireNonNull(reference);
  }

  /**
   * The partition of the ready index. Lanes let a worker skip the actions that it lacks without
   * reading them. The odd ones contain the jobs that have a fairness key.
   */
  public int getLane() {
    return getFirstLane(action) + (fairnessKey.isEmpty() ? 0 : 1);
  }

  /** The lower of an action's two lanes. The Java specification fixes the hash function. */
  public static int getFirstLane(String action) {
    return Math.floorMod(action.hashCode(), LANE_COUNT / 2) * 2;
  }
}
