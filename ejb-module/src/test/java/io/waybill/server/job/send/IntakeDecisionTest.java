package io.waybill.server.job.send;

import static io.waybill.server.job.send.IntakeDecision.ADMIT;
import static io.waybill.server.job.send.IntakeDecision.DISCARD;
import static io.waybill.server.job.send.IntakeDecision.HOLD;
import static io.waybill.server.job.send.IntakeDecision.REPLY_TO_DUPLICATE;
import static io.waybill.server.job.send.IntakeDecision.decideTransition;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Property;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.BatchHold;
import io.waybill.wire.message.SendStage.DependencyHold;
import io.waybill.wire.message.SendStage.Duplicate;
import io.waybill.wire.message.SendStage.KeyClaim;
import org.junit.jupiter.api.Test;

class IntakeDecisionTest {
  private static final String QUEUE = Addresses.ofQueue("orders");
  private static final long MESSAGE_ID = 1000;
  private static final long OTHER_MESSAGE_ID = 999;
  private static final Headers KEYED = Headers.NONE.withValue(Property.IDEMPOTENCY_KEY, "order-7");
  private static final JobMetadata JOB =
      new JobMetadata(JobIdGenerator.nextId(), "", "admin", JobMetadata.NEW, 1, 0, KEYED);
  private static final JobMetadata REQUEST =
      JOB.withHeaders(KEYED.withValue(Headers.REPLY_TO, "queue://replies"));

  @Test
  void messageThatHoldsTheClaimIsAdmitted() {
    assertThat(decideTransition(new KeyClaim(QUEUE), REQUEST, MESSAGE_ID, MESSAGE_ID))
        .isEqualTo(ADMIT);
  }

  @Test
  void jobWithoutAnIdempotencyKeyIsAdmitted() {
    JobMetadata job = JOB.withHeaders(Headers.NONE);
    assertThat(decideTransition(new KeyClaim(QUEUE), job, MESSAGE_ID, null)).isEqualTo(ADMIT);
  }

  @Test
  void duplicateWithoutAReplyAddressIsDiscarded() {
    assertThat(decideTransition(new KeyClaim(QUEUE), JOB, MESSAGE_ID, OTHER_MESSAGE_ID))
        .isEqualTo(DISCARD);
  }

  @Test
  void duplicateRequestGetsTheOriginalOutcome() {
    assertThat(decideTransition(new KeyClaim(QUEUE), REQUEST, MESSAGE_ID, OTHER_MESSAGE_ID))
        .isEqualTo(REPLY_TO_DUPLICATE);
    assertThat(decideTransition(new Duplicate(QUEUE), REQUEST, MESSAGE_ID, OTHER_MESSAGE_ID))
        .isEqualTo(REPLY_TO_DUPLICATE);
  }

  @Test
  void duplicatePublicationGetsNoReply() {
    var stage = new KeyClaim(Addresses.ofTopic("news"));
    assertThat(decideTransition(stage, REQUEST, MESSAGE_ID, OTHER_MESSAGE_ID)).isEqualTo(DISCARD);
  }

  @Test
  void waitingDuplicateIsDiscardedOnceItsKeyHasExpired() {
    assertThat(decideTransition(new Duplicate(QUEUE), REQUEST, MESSAGE_ID, null))
        .isEqualTo(DISCARD);
  }

  @Test
  void heldJobIsStoredWhateverTheClaim() {
    assertThat(decideTransition(new DependencyHold(QUEUE), JOB, MESSAGE_ID, null)).isEqualTo(HOLD);
    assertThat(decideTransition(new BatchHold(QUEUE), REQUEST, MESSAGE_ID, OTHER_MESSAGE_ID))
        .isEqualTo(HOLD);
  }
}
