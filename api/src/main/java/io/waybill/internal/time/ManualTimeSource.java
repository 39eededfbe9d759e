package io.waybill.internal.time;

import java.time.Duration;
import java.time.Instant;

/** A time source that moves only when one thread advances it. */
public final class ManualTimeSource implements TimeSource {
  private final Instant start;
  private volatile Instant now;

  /** Starts at the given time. */
  public ManualTimeSource(Instant start) {
    this.start = start;
    this.now = start;
  }

  /** Moves both clocks forward by the duration. */
  public void advance(Duration duration) {
    advanceTo(now.plus(duration));
  }

  /** Moves both clocks to the given time. */
  public void advanceTo(Instant time) {
    now = time;
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public long nanoTime() {
    return Duration.between(start, now).toNanos();
  }
}
