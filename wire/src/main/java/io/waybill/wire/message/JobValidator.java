package io.waybill.wire.message;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.Property;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.internal.policy.KeyRules;
import io.waybill.internal.policy.KeyRules.Conflict;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.WorkflowProperties;
import io.waybill.wire.codec.BodyCodec;
import org.apache.activemq.artemis.api.core.Message;
import org.jspecify.annotations.Nullable;

/** The validation that applies to every job, whichever protocol sent it. */
public final class JobValidator {
  // Includes a tolerance for the sender's clock skew.
  private static final long MAX_FUTURE_MILLIS = Limits.DURATION.plusMinutes(5).toMillis();

  private JobValidator() {}

  public static void checkMetadata(JobMetadata job) {
    Headers headers = job.headers();
    if (job.action().length() > Limits.NAME_LENGTH) {
      throw WaybillException.tooLarge(
          "The action is longer than %d characters", Limits.NAME_LENGTH);
    }
    if (headers.priority() < 0 || headers.priority() > 9) {
      throw WaybillException.invalid("%d is not between 0 and 9", headers.priority())
          .inField("priority");
    }
    if (!headers.values().isEmpty() && headers.encode().length > Limits.HEADER_BYTES) {
      throw WaybillException.tooLarge(
          "The headers and properties are larger than the limit of %d KiB",
          Limits.HEADER_BYTES >> 10);
    }
    checkTime("delay", job.dueAt());
    checkTime("ttl", headers.expiresAt());
    KeyRules.checkProperties(headers.values(), job.dueAt() > System.currentTimeMillis());
    if (headers.getReplyTo() != null) {
      KeyRules.rejectUniqueKey(headers.values(), Conflict.REPLY_ADDRESS);
    }
    if (headers.dependencyIds().contains(job.id())) {
      throw WaybillException.invalid("a job cannot wait for itself").inField(Property.AFTER);
    }
    WorkflowProperties.checkProperties(headers.values());
    JobId groupId = headers.getGroupId();
    if (groupId != null && headers.dependencyIds().contains(groupId)) {
      throw WaybillException.invalid("a job cannot wait for its own group").inField(Property.AFTER);
    }
    String expiryNotice = headers.getText(Property.EXPIRY_NOTICE);
    if (expiryNotice != null) {
      Setting.flag(expiryNotice);
    }
  }

  private static void checkTime(String field, long epochMillis) {
    if (epochMillis > 0 && epochMillis - System.currentTimeMillis() > MAX_FUTURE_MILLIS) {
      throw WaybillException.invalid("it is more than %s away", Durations.format(Limits.DURATION))
          .inField(field);
    }
  }

  /** A publication reaches live subscribers at once, so it cannot be held. */
  public static void checkPublication(JobMetadata message) {
    KeyRules.rejectUniqueKey(message.headers().values(), Conflict.TOPIC);
    if (!message.headers().dependencyIds().isEmpty()) {
      throw WaybillException.invalid("only a job for a queue can wait for another")
          .inField(Property.AFTER);
    }
  }

  /** For a job that is sent to a batch queue. */
  public static void checkBatchItem(JobMetadata item) {
    KeyRules.rejectUniqueKey(item.headers().values(), Conflict.BATCH_QUEUE);
  }

  public static void checkSize(Body body) {
    boolean isMap = body.kind() == Body.Kind.MAP;
    long size =
        body.kind() == Body.Kind.TEXT && body.size() > Limits.BODY_BYTES
            ? body.text().length()
            : BodyCodec.toStoredForm(body).size();
    checkSize(isMap ? Message.MAP_TYPE : Message.BYTES_TYPE, size);
    checkContentType(body.contentType());
  }

  public static void checkContentType(@Nullable CharSequence type) {
    if (type != null && type.length() > Limits.LINE_LENGTH) {
      throw WaybillException.tooLarge(
          "The content type is longer than %d characters", Limits.LINE_LENGTH);
    }
  }

  /** Checks the encoded size of a body in a broker message of the given {@code type}. */
  public static void checkSize(byte type, long wireBytes) {
    if (wireBytes > BodyCodec.getMaxEncodedSize(type)) {
      throw WaybillException.tooLarge(
          "The body is larger than the limit of %d MiB",
          (type == Message.MAP_TYPE ? Limits.MAP_BYTES : Limits.BODY_BYTES) >> 20);
    }
  }
}
