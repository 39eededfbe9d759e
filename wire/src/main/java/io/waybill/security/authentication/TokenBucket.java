package io.waybill.security.authentication;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.internal.time.RatePacer;

/**
 * A token bucket that allows a burst of failures, then one per interval. Times are in nanoseconds.
 */
final class TokenBucket {
  private final long burstCreditNanos;

  // The monitor prevents two threads from reserving the same token.
  @GuardedBy("this")
  private final RatePacer pacer;

  TokenBucket(int burst, long intervalNanos, long now) {
    burstCreditNanos = (burst - 1) * intervalNanos;
    pacer = new RatePacer(intervalNanos, burstCreditNanos, now - burstCreditNanos);
  }

  /** Returns the time until the next token is available. */
  synchronized long getDelay(long now) {
    return Math.max(0, pacer.getDelay(now));
  }

  /**
   * Takes the next token and returns the delay until it is available, or -1 if that exceeds {@code
   * maxDelay}.
   */
  synchronized long reserveToken(long now, long maxDelay) {
    return getDelay(now) > maxDelay ? -1 : Math.max(0, pacer.reservePermits(1, now));
  }

  synchronized void refundToken() {
    pacer.refundPermit();
  }

  synchronized boolean isFull(long now) {
    return pacer.getDelay(now) == -burstCreditNanos;
  }
}
