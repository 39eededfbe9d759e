package io.waybill.internal.time;

import java.time.Instant;
import java.time.InstantSource;

/** The wall clock, for timestamps and due times, and the monotonic clock, for intervals. */
public interface TimeSource extends InstantSource {
  /** The JVM's clocks. */
  TimeSource SYSTEM =
      new TimeSource() {
        @Override
        public Instant instant() {
          return Instant.now();
        }

        @Override
        public long millis() {
          return System.currentTimeMillis();
        }

        @Override
        public long nanoTime() {
          return System.nanoTime();
        }
      };

  /** The monotonic clock, as in {@link System#nanoTime}. */
  long nanoTime();
}
