package io.waybill.broker.hold;

/** What a queued job waits for. The hold file stores the ordinal, so only append. */
public enum QueueCondition {
  /** A consumer that has credit and matches the job. */
  CONSUMER,
  DUE_TIME,
  /** An earlier job with the same order key. */
  ORDER_KEY,
  /** The concurrency or the rate limit of its fairness key. */
  KEY_LIMIT
}
