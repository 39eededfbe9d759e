package io.waybill.broker.queue;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.internal.policy.AttemptError;
import io.waybill.internal.policy.FailureDecision;
import io.waybill.internal.policy.FailurePolicy;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.ReturnReason;
import java.time.Duration;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.jspecify.annotations.Nullable;

/** Applies a queue's retry settings to a delivery that ended without an acknowledgement. */
public final class RedeliveryPolicy {
  private RedeliveryPolicy() {}

  static void setConsumerKind(MessageReference reference, ConsumerKind kind) {
    reference.setProtocolData(ConsumerKind.class, kind);
  }

  /** For a delivery that a node returns before any worker or client has seen it. */
  public static void markUnstarted(MessageReference reference) {
    reference.decrementDeliveryCount();
    if (reference.getProtocolData(ConsumerKind.class) != null) {
      setConsumerKind(reference, ConsumerKind.WORKER);
    }
  }

  /** The number of the attempt that the reference's latest counted delivery is. */
  public static int getAttemptNumber(MessageReference reference) {
    return JobMetadata.readAttempt(reference.getMessage())
        + Math.max(0, reference.getDeliveryCount() - 1);
  }

  /** The delay before the next attempt, or null if the queue allows none. */
  public static @Nullable Duration findRetryDelay(
      MessageReference reference, QueueSettings settings) {
    return FailurePolicy.decide(
                new AttemptError.Retryable(Duration.ZERO),
                settings,
                getAttemptNumber(reference),
                null,
                FailurePolicy.NO_JITTER)
            instanceof FailureDecision.Retry(Duration delay)
        ? delay
        : null;
  }

  /** Why the job must not be delivered again, or null if it may. */
  static @Nullable ReturnReason findReturnReason(
      MessageReference reference, QueueSettings settings) {
    ConsumerKind kind = reference.getProtocolData(ConsumerKind.class);
    if (kind == ConsumerKind.LEASE && settings.flag(Setting.NEVER_REPEAT)) {
      // The client may still be working, even if its node stopped cleanly.
      return ReturnReason.INTERRUPTED;
    }
    return kind == ConsumerKind.EXTERNAL
            && reference.getDeliveryCount() > 0
            && findRetryDelay(reference, settings) == null
        ? ReturnReason.UNDELIVERED
        : null;
  }
}
