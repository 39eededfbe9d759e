package io.waybill.wire.message;

import io.waybill.wire.address.Addresses;

/**
 * A message's position in the send pipeline. {@link SendStageCodec} defines the stored form.
 *
 * <pre>
 * new send ── idempotency key ──► KeyClaim ──► ADMITTED, Duplicate, or discarded
 * any other Inbound ──► DependencyHold ──► RELEASED
 *                   ──► BatchHold
 *                   ──► the job's queue ──► REQUEUED
 * </pre>
 */
public sealed interface SendStage {
  /** A message that arrives at a job address, where the broker plugin intercepts it. */
  enum Inbound implements SendStage {
    /** A JMS or STOMP send, to which the plugin assigns a job id and a submitter. */
    UNIDENTIFIED,
    /** A send whose job id and submitter the application has assigned. */
    IDENTIFIED,
    /** A job's reply, which must not fail that job's commit. At a job address it is a new job. */
    REPLY,
    /** An identified late notice or alert, which must not fail the transaction that sends it. */
    NOTIFICATION,
    /** A send that has claimed its idempotency key. */
    ADMITTED,
    /** A job that is already recorded in the ledger: a retry, a move or a manual retry. */
    REQUEUED,
    /** A recorded job whose dependencies have succeeded. */
    RELEASED
  }

  /** A message in {@link Addresses#INTAKE}. */
  sealed interface Intake extends SendStage {
    /** The address that the job was sent to. */
    String targetAddress();
  }

  /**
   * A send that is not recorded in the ledger. It has yet to claim its idempotency key, or follows
   * such a send with its order key.
   */
  record KeyClaim(String targetAddress) implements Intake {}

  /** A duplicate send, without its body, that waits for the original job's outcome. */
  record Duplicate(String targetAddress) implements Intake {}

  /** A recorded job that is to be held until its dependencies have succeeded. */
  record DependencyHold(String targetAddress) implements Intake {}

  /** A recorded job that is to be held as an item of a batch. */
  record BatchHold(String targetAddress) implements Intake {}
}
