package io.waybill.broker.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import io.waybill.Property;
import io.waybill.broker.send.SendDecision.Divert;
import io.waybill.broker.send.SendDecision.Enqueue;
import io.waybill.broker.send.SendDecision.RouteUnmatched;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.BatchHold;
import io.waybill.wire.message.SendStage.DependencyHold;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStage.KeyClaim;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SendPolicyTest {
  private static final String QUEUE = Addresses.ofQueue("orders");
  private static final String TOPIC = Addresses.ofTopic("news");
  private static final JobMetadata JOB =
      new JobMetadata(JobIdGenerator.nextId(), "", "admin", JobMetadata.NEW, 1, 0, Headers.NONE);
  private static final JobMetadata DEPENDENT_JOB =
      addHeader(JOB, Property.AFTER, JobIdGenerator.nextId().toString());

  private final HoldFilter holdFilter = new HoldFilter();
  private final SendPolicy policy =
      new SendPolicy(holdFilter, (_, orderKey) -> orderKey.equals("in-intake"));

  @ParameterizedTest
  @EnumSource(names = {"UNIDENTIFIED", "IDENTIFIED"})
  void jobFollowsItsOrderKeyThroughTheIntake(Inbound stage) {
    assertThat(decideForQueue(stage, addHeader(JOB, Headers.ORDER_KEY, "in-intake")))
        .isEqualTo(new Divert(new KeyClaim(QUEUE)));
    assertThat(decideForQueue(stage, addHeader(JOB, Headers.ORDER_KEY, "other")))
        .isEqualTo(new Enqueue());
  }

  @ParameterizedTest
  @CsvSource({
    "UNIDENTIFIED, true,  true,  false",
    "IDENTIFIED,   false, true,  false",
    "REPLY,        true,  false, false",
    "NOTIFICATION, false, false, false",
    "ADMITTED,     false, false, false",
    "REQUEUED,     false, false, true",
    "RELEASED,     false, false, true"
  })
  void stageDeterminesTheProcessingSteps(
      Inbound stage, boolean needsIdentity, boolean rejectable, boolean recorded) {
    assertThat(SendPolicy.needsIdentity(stage)).isEqualTo(needsIdentity);
    assertThat(SendPolicy.isRejectable(stage)).isEqualTo(rejectable);
    assertThat(SendPolicy.isRecorded(stage)).isEqualTo(recorded);
  }

  @ParameterizedTest
  @EnumSource(Inbound.class)
  void ordinaryJobIsEnqueued(Inbound stage) {
    assertThat(decideForQueue(stage, JOB)).isEqualTo(new Enqueue());
  }

  @ParameterizedTest
  @EnumSource(names = {"UNIDENTIFIED", "IDENTIFIED", "REPLY", "NOTIFICATION"})
  void newSendClaimsItsKeyBeforeAnyHold(Inbound stage) {
    holdFilter.setCollecting(QUEUE, true);
    assertThat(decideForQueue(stage, addHeader(DEPENDENT_JOB, Property.IDEMPOTENCY_KEY, "key")))
        .isEqualTo(new Divert(new KeyClaim(QUEUE)));
  }

  @ParameterizedTest
  @EnumSource(names = {"ADMITTED", "REQUEUED", "RELEASED"})
  void acceptedJobDoesNotClaimItsKeyAgain(Inbound stage) {
    assertThat(decideForQueue(stage, addHeader(JOB, Property.IDEMPOTENCY_KEY, "key")))
        .isEqualTo(new Enqueue());
  }

  @Test
  void blankKeyIsNotClaimed() {
    assertThat(decideForQueue(Inbound.UNIDENTIFIED, addHeader(JOB, Property.IDEMPOTENCY_KEY, " ")))
        .isEqualTo(new Enqueue());
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "RELEASED")
  void dependencyHoldPrecedesBatchHold(Inbound stage) {
    holdFilter.setCollecting(QUEUE, true);
    assertThat(decideForQueue(stage, DEPENDENT_JOB))
        .isEqualTo(new Divert(new DependencyHold(QUEUE)));
  }

  @Test
  void releasedOrRetriedJobDoesNotWaitForItsDependenciesAgain() {
    assertThat(decideForQueue(Inbound.RELEASED, DEPENDENT_JOB)).isEqualTo(new Enqueue());
    assertThat(decideForQueue(Inbound.REQUEUED, DEPENDENT_JOB.withAttempt(2, 0)))
        .isEqualTo(new Enqueue());
  }

  @ParameterizedTest
  @EnumSource(Inbound.class)
  void batchQueueHoldsItemsAndEnqueuesTheBatchJob(Inbound stage) {
    holdFilter.setCollecting(QUEUE, true);
    assertThat(decideForQueue(stage, JOB)).isEqualTo(new Divert(new BatchHold(QUEUE)));
    assertThat(decideForQueue(stage, addHeader(JOB, InternalProperties.BATCH, true)))
        .isEqualTo(new Enqueue());
  }

  @Test
  void batchHoldAppliesOnlyWhileItsQueueCollects() {
    holdFilter.setCollecting(Addresses.ofQueue("invoices"), true);
    holdFilter.setCollecting(QUEUE, true);
    holdFilter.setCollecting(QUEUE, false);
    assertThat(decideForQueue(Inbound.IDENTIFIED, JOB)).isEqualTo(new Enqueue());
  }

  @ParameterizedTest
  @EnumSource(names = {"ADMITTED", "REQUEUED", "RELEASED"})
  void acceptedJobOfADeletedQueueIsNotDropped(Inbound stage) {
    assertThat(policy.decideRoute(stage, DEPENDENT_JOB, QUEUE, false))
        .isEqualTo(new RouteUnmatched());
  }

  @Test
  void publicationNeedsNoSubscriptionButARequeuedJobDoes() {
    assertThat(policy.decideRoute(Inbound.IDENTIFIED, JOB, TOPIC, false)).isEqualTo(new Enqueue());
    assertThat(policy.decideRoute(Inbound.ADMITTED, JOB, TOPIC, false)).isEqualTo(new Enqueue());
    assertThat(policy.decideRoute(Inbound.REQUEUED, JOB, Addresses.ofQueue("audit@news"), false))
        .isEqualTo(new RouteUnmatched());
  }

  private SendDecision decideForQueue(Inbound stage, JobMetadata job) {
    return policy.decideRoute(stage, job, QUEUE, true);
  }

  private static JobMetadata addHeader(JobMetadata job, String name, Object value) {
    return job.withHeaders(job.headers().withValue(name, value));
  }
}
