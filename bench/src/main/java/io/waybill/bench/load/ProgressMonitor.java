package io.waybill.bench.load;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for a count to reach its expected value. */
public final class ProgressMonitor {
  /** How long a count may stay unchanged before the run fails. */
  public static final Duration STALL_TIMEOUT = Duration.ofSeconds(60);

  private static final Duration MIN_IDLE_PERIOD = Duration.ofMillis(100);
  private static final long POLL_MILLIS = 3;

  private ProgressMonitor() {}

  /** Returns the total time for which the count was unchanged, in periods of 100 ms or more. */
  public static Duration awaitCount(String description, long expectedCount, Callable<Long> count)
      throws Exception {
    Duration idle = Duration.ZERO;
    long lastCount = count.call();
    long changedAt = System.nanoTime();
    while (lastCount < expectedCount) {
      Thread.sleep(POLL_MILLIS);
      long current = count.call();
      long now = System.nanoTime();
      Duration unchangedFor = Duration.ofNanos(now - changedAt);
      if (current != lastCount) {
        idle = unchangedFor.compareTo(MIN_IDLE_PERIOD) < 0 ? idle : idle.plus(unchangedFor);
        lastCount = current;
        changedAt = now;
      } else if (unchangedFor.compareTo(STALL_TIMEOUT) > 0) {
        throw new IllegalStateException(
            "No progress for %d s at %d of %d %s"
                .formatted(STALL_TIMEOUT.toSeconds(), lastCount, expectedCount, description));
      }
    }
    assertCount(description, expectedCount, lastCount);
    return idle;
  }

  /** Fails the run unless the count is exact. */
  public static void assertCount(String description, long expected, long actual) {
    if (actual != expected) {
      throw new IllegalStateException(
          "Expected %d %s, but found %d".formatted(expected, description, actual));
    }
  }
}
