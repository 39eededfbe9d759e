package io.waybill.engine.dispatch;

/**
 * Sizes a queue's prefetch from the average job duration. Only short jobs are prefetched, so that a
 * higher-priority job or another node waits for a few milliseconds at most. Not thread-safe.
 */
final class PrefetchController {
  /** A job that takes this long is not prefetched, and is committed before its slot is reused. */
  static final long SLOW_JOB_NANOS = 5_000_000;

  static final int MAX_PREFETCH = 1024;

  private long averageNanos = SLOW_JOB_NANOS;

  void recordDuration(long durationNanos) {
    // The cap keeps one pause, such as a garbage collection, from marking the queue as slow.
    averageNanos = (7 * averageNanos + Math.min(durationNanos, 4 * SLOW_JOB_NANOS)) / 8;
  }

  boolean isSlow() {
    return averageNanos >= SLOW_JOB_NANOS;
  }

  void markSlow() {
    averageNanos = Math.max(averageNanos, SLOW_JOB_NANOS);
  }

  /** The number of jobs to hold beyond one per slot. */
  int getPrefetchCount(int concurrency) {
    if (isSlow()) {
      return 0;
    }
    long startIntervalNanos = averageNanos / Math.max(1, concurrency);
    return (int) Math.min(MAX_PREFETCH, 2 * SLOW_JOB_NANOS / Math.max(1, startIntervalNanos));
  }
}
