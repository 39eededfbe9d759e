package io.waybill.internal.time;

/** Issues permits at a fixed interval. All times are in nanoseconds. Not thread-safe. */
public final class RatePacer {
  /** How much of a late timer or request a queue's rate limit makes up for. */
  public static final long QUEUE_CATCH_UP_NANOS = 10_000_000;

  private final long maxCatchUp;
  private long interval;
  private long nextPermitAt;

  /**
   * Creates a pacer whose first permit is due at {@code firstPermitAt}.
   *
   * @param maxCatchUp how much unused time accumulates, to be spent as a burst
   */
  public RatePacer(long interval, long maxCatchUp, long firstPermitAt) {
    this.interval = interval;
    this.maxCatchUp = maxCatchUp;
    this.nextPermitAt = firstPermitAt;
  }

  public long getInterval() {
    return interval;
  }

  /** A shorter interval applies at once: the next permit is at most one interval away. */
  public void setInterval(long newInterval, long now) {
    interval = newInterval;
    nextPermitAt = now + Math.min(nextPermitAt - now, newInterval);
  }

  public long getNextPermitAt() {
    return nextPermitAt;
  }

  /** The time until the next permit; negative by the unused time that has accumulated. */
  public long getDelay(long now) {
    return Math.max(nextPermitAt - now, -maxCatchUp);
  }

  /** Takes the next permits, due or not, and returns the {@link #getDelay delay} of the first. */
  public long reservePermits(int permitCount, long now) {
    long delay = getDelay(now);
    nextPermitAt = now + delay + permitCount * interval;
    return delay;
  }

  public void refundPermit() {
    nextPermitAt -= interval;
  }
}
