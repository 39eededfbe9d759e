package io.waybill.broker.queue;

/** Who consumes a job, which decides what a failed delivery costs. */
enum ConsumerKind {
  /** A node's dispatcher, which may prefetch. */
  WORKER,
  /** A node's consumer for the facade's {@code receive} and HTTP's {@code take}. */
  LEASE,
  /** A JMS or STOMP client. */
  EXTERNAL
}
