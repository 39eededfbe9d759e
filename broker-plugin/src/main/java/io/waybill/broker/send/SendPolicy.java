package io.waybill.broker.send;

import io.waybill.broker.send.SendDecision.Divert;
import io.waybill.broker.send.SendDecision.Enqueue;
import io.waybill.broker.send.SendDecision.RouteUnmatched;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStage.Intake;
import io.waybill.wire.message.SendStage.KeyClaim;
import java.util.function.BiPredicate;

/**
 * The transitions of the inbound send stages.
 *
 * @param hasJobsInIntake whether the intake may have a job for an address and order key
 */
record SendPolicy(HoldFilter holdFilter, BiPredicate<String, String> hasJobsInIntake) {
  /** Whether the plugin assigns the job id and the submitter. */
  static boolean needsIdentity(Inbound stage) {
    return switch (stage) {
      case UNIDENTIFIED, REPLY -> true;
      case IDENTIFIED, NOTIFICATION, ADMITTED, REQUEUED, RELEASED -> false;
    };
  }

  /**
   * Whether the send is validated. A reply or notification is part of another job's commit, and a
   * job in a later stage has already been accepted from its sender.
   */
  static boolean isRejectable(Inbound stage) {
    return switch (stage) {
      case UNIDENTIFIED, IDENTIFIED -> true;
      case REPLY, NOTIFICATION, ADMITTED, REQUEUED, RELEASED -> false;
    };
  }

  /** Whether the ledger already has the job's submission. */
  static boolean isRecorded(Inbound stage) {
    return switch (stage) {
      case REQUEUED, RELEASED -> true;
      case UNIDENTIFIED, IDENTIFIED, REPLY, NOTIFICATION, ADMITTED -> false;
    };
  }

  /** {@code matchesQueue} is whether the broker has routed the message to at least one queue. */
  SendDecision decideRoute(Inbound stage, JobMetadata job, String address, boolean matchesQueue) {
    return switch (stage) {
      case UNIDENTIFIED, IDENTIFIED, REPLY, NOTIFICATION ->
          job.headers().getIdempotencyKey() == null && !wouldOvertake(job, address)
              ? holdOrEnqueue(stage, job, address)
              : new Divert(new KeyClaim(address));
      case ADMITTED ->
          matchesQueue || !address.startsWith(Addresses.QUEUE_PREFIX)
              ? holdOrEnqueue(stage, job, address)
              : new RouteUnmatched();
      case REQUEUED, RELEASED ->
          matchesQueue ? holdOrEnqueue(stage, job, address) : new RouteUnmatched();
    };
  }

  // A unique send stays out of the intake, which would not preserve its markers.
  private boolean wouldOvertake(JobMetadata job, String address) {
    String orderKey = job.headers().getOrderKey();
    return orderKey != null
        && job.headers().getUniqueKey() == null
        && hasJobsInIntake.test(address, orderKey);
  }

  private SendDecision holdOrEnqueue(Inbound stage, JobMetadata job, String address) {
    Intake hold = holdFilter.findHold(stage, job, address);
    return hold == null ? new Enqueue() : new Divert(hold);
  }
}
