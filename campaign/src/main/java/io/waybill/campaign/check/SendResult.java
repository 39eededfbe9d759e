package io.waybill.campaign.check;

/** The result that a sender received. */
public enum SendResult {
  /** The jobs must run. */
  ACCEPTED,
  /** The send was rejected, or could not connect: the jobs must not run. */
  REFUSED,
  /** The jobs must not run. */
  ROLLED_BACK,
  /** A fault interrupted the call: either all of its jobs must run, or none. */
  UNKNOWN
}
