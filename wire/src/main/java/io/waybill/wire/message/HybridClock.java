package io.waybill.wire.message;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** A hybrid logical clock in epoch microseconds, the time unit of the ledger and the history. */
public final class HybridClock {
  private static final AtomicLong LAST_TIMESTAMP = new AtomicLong();

  private HybridClock() {}

  /** Returns a strictly increasing timestamp, so that it can order events. */
  public static long nextTimestamp() {
    return reserveTimestamps(1);
  }

  /** Reserves {@code count} consecutive timestamps, and returns the first. */
  public static long reserveTimestamps(int count) {
    long now = toMicros(Instant.now());
    return LAST_TIMESTAMP.updateAndGet(last -> Math.max(last + 1, now) + count - 1) - count + 1;
  }

  /** Advances the clock past {@code micros}, which may come from another machine's clock. */
  public static void advanceTo(long micros) {
    LAST_TIMESTAMP.accumulateAndGet(micros, Math::max);
  }

  public static long toMicros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  public static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000L);
  }
}
