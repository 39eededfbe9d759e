package io.waybill.engine.client;

import io.waybill.Body;
import io.waybill.wire.message.JobMetadata;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job that the broker has delivered and that is not yet acknowledged.
 *
 * @param sequence see {@link JobMetadata#readSequence}
 * @param deliveryCount 1, plus one for each consumer that was lost while it held the job
 * @param decodeError why the body could not be decoded, or null
 * @param firstMessage whether the job has had no earlier message
 */
public record Delivery(
    DeliveryConsumer consumer,
    long messageId,
    long sequence,
    JobMetadata job,
    Body body,
    int deliveryCount,
    @Nullable String decodeError,
    boolean firstMessage) {

  /** See {@link DeliveryConsumer#completeDelivery}. */
  public void complete() {
    consumer.completeDelivery(this);
  }

  /** Returns the job unstarted to its queue position, and withdraws its consumer's credit. */
  public void release() {
    consumer.releaseDeliveries(List.of(this));
  }

  /** Whether the job must no longer be started, because its consumer has closed. */
  public boolean isConsumerClosed() {
    return consumer.isClosed();
  }
}
