package io.waybill.broker.send;

import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.broker.address.AddressIndex;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.OriginalOptions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.Message;

/** Removes the headers that a relay copied from a delivered job and that identify only that job. */
record InheritedHeaders(AddressIndex index) {
  private static final List<String> STOMP_DELIVERY_HEADERS =
      List.of("ack", "message-id", "subscription", "redelivered");

  /** Call before the message's internal properties are removed. */
  void removeFrom(Message message, String login, boolean isStomp) {
    // The broker has checked this id already; a consumer must not pass it on.
    message.removeProperty(Message.HDR_DUPLICATE_DETECTION_ID);
    OriginalOptions.removeInheritedOptions(message);
    String parentId = message.getStringProperty(InternalProperties.ID);
    // A JMS sender may have a property of its own that is named "subscription".
    if ((isStomp && parentId != null)
        || (message.containsProperty("message-id") && message.containsProperty("subscription"))) {
      STOMP_DELIVERY_HEADERS.forEach(message::removeProperty);
    }
    if (parentId != null && JobId.isValid(parentId)) {
      String key = message.getStringProperty(Property.IDEMPOTENCY_KEY);
      String submitter =
          Objects.toString(message.getStringProperty(InternalProperties.SUBMITTER), login);
      if (key != null && isKeyOfJob(key, JobId.parse(parentId), submitter)) {
        message.removeProperty(Property.IDEMPOTENCY_KEY);
      }
    }
  }

  /**
   * A keyed job's id is a digest of its key and first address, so a key that the relay chose itself
   * does not match. A subscription's job shares only the high bits with its publication.
   */
  private boolean isKeyOfJob(String key, JobId jobId, String submitter) {
    // Other ids have a timestamp in their high bits.
    return jobId.uuid().version() == JobIdGenerator.KEYED_ID_VERSION
        && index.getAddresses().stream()
            .flatMap(address ->
                Stream.of(
                    JobIdGenerator.ofKey(address, key),
                    JobIdGenerator.ofUserKey(submitter, address, key)))
            .anyMatch(
                id -> id.uuid().getMostSignificantBits() == jobId.uuid().getMostSignificantBits());
  }
}
