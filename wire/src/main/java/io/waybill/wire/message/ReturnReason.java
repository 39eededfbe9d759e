package io.waybill.wire.message;

/** Why a job is in the returns queue. */
public enum ReturnReason {
  EXPIRED,
  /** An operator requested a cancel or move. */
  RECALLED,
  /** A STOMP consumer sent NACK. */
  REFUSED,
  /** External consumers rolled it back until it reached its queue's delivery limit. */
  UNDELIVERED,
  QUEUE_DELETED,
  /** A client of a never-repeat queue had the job when its node or the broker stopped. */
  INTERRUPTED
}
