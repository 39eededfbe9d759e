package io.waybill.engine.dispatch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.Failure;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.internal.time.TimeSource;
import org.jspecify.annotations.Nullable;

/** Pauses a queue after consecutive failures, and then allows one probe job per probe interval. */
final class CircuitBreaker {
  private final TimeSource clock;
  private volatile int failureThreshold;
  private volatile @Nullable String tripReason;

  @GuardedBy("this")
  private long probeIntervalNanos;

  @GuardedBy("this")
  private long nextProbeNanos;

  @GuardedBy("this")
  private int failureCount;

  CircuitBreaker(TimeSource clock) {
    this.clock = clock;
  }

  synchronized void configure(QueueSettings settings) {
    failureThreshold = settings.number(Setting.BREAKER_FAILURES);
    probeIntervalNanos = settings.duration(Setting.BREAKER_PROBE).toNanos();
    nextProbeNanos = Math.min(nextProbeNanos, clock.nanoTime() + probeIntervalNanos);
    if (failureThreshold == 0) {
      reset();
    }
  }

  boolean isTripped() {
    return tripReason != null;
  }

  @Nullable String getTripReason() {
    return tripReason;
  }

  int getMaxConcurrency() {
    if (!isTripped()) {
      return Integer.MAX_VALUE;
    }
    return isProbeDue() ? 1 : 0;
  }

  private synchronized boolean isProbeDue() {
    return clock.nanoTime() >= nextProbeNanos;
  }

  void recordStart() {
    if (isTripped()) {
      postponeProbe();
    }
  }

  private synchronized void postponeProbe() {
    nextProbeNanos = clock.nanoTime() + probeIntervalNanos;
  }

  void recordSuccess() {
    if (failureThreshold > 0) {
      reset();
    }
  }

  synchronized void recordFailure(Failure failure) {
    if (failureThreshold > 0 && ++failureCount >= failureThreshold) {
      tripReason =
          "The breaker tripped after %d failures in a row, the last being %s"
              .formatted(failureCount, failure.summary());
      postponeProbe();
    }
  }

  synchronized void reset() {
    failureCount = 0;
    tripReason = null;
  }
}
