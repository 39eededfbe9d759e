package io.waybill.wire.event;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobIdGenerator;
import java.util.UUID;

/**
 * An audit entry in transit. A later event with the same id adds the rejection reason.
 *
 * @param timestamp in epoch microseconds
 * @param rejectionReason why the action was rejected; empty if it was performed
 */
public record AuditEvent(
    UUID id,
    long timestamp,
    String caller,
    String action,
    String subject,
    String detail,
    String rejectionReason) {
  private static final int TAG = 1;

  public static AuditEvent create(String caller, String action, String subject, String detail) {
    return new AuditEvent(
        JobIdGenerator.nextId().uuid(),
        HybridClock.nextTimestamp(),
        caller,
        action,
        subject,
        detail,
        "");
  }

  public AuditEvent withRejectionReason(String reason) {
    return new AuditEvent(id, timestamp, caller, action, subject, detail, reason);
  }

  public byte[] encode() {
    return new Encoder()
        .writeByte(TAG)
        .writeUuid(id)
        .writeLong(timestamp)
        .writeString(caller)
        .writeString(action)
        .writeString(subject)
        .writeString(detail)
        .writeString(rejectionReason)
        .toBytes();
  }

  public static AuditEvent decode(byte[] bytes) {
    var in = new Decoder(bytes);
    int tag = in.readByte();
    if (tag != TAG) {
      throw new IllegalArgumentException("Unknown audit event tag " + tag);
    }
    return new AuditEvent(
        in.readUuid(),
        in.readLong(),
        in.readString(),
        in.readString(),
        in.readString(),
        in.readString(),
        in.readString());
  }
}
