package io.waybill.server.job.send;

import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage;
import org.jspecify.annotations.Nullable;

/** The transition of a message in the intake. */
enum IntakeDecision {
  /** Store the job as a hold. */
  HOLD,
  /** Send the job to its target address. */
  ADMIT,
  /** Send the original job's outcome to the duplicate's reply address. */
  REPLY_TO_DUPLICATE,
  DISCARD;

  /**
   * Decides for the message {@code messageId}.
   *
   * @param claimingMessageId the message that holds the job's idempotency key, or null if none does
   */
  static IntakeDecision decideTransition(
      SendStage.Intake stage, JobMetadata job, long messageId, @Nullable Long claimingMessageId) {
    return switch (stage) {
      case SendStage.DependencyHold _, SendStage.BatchHold _ -> HOLD;
      case SendStage.KeyClaim _ when job.headers().getIdempotencyKey() == null -> ADMIT;
      case SendStage.KeyClaim _ when claimingMessageId != null && claimingMessageId == messageId ->
          ADMIT;
      case SendStage.KeyClaim _, SendStage.Duplicate _ ->
          claimingMessageId != null
                  && job.headers().getReplyTo() != null
                  && stage.targetAddress().startsWith(Addresses.QUEUE_PREFIX)
              ? REPLY_TO_DUPLICATE
              : DISCARD;
    };
  }
}
