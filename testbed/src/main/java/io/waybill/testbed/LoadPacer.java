package io.waybill.testbed;

import io.waybill.internal.time.RatePacer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Spaces the calls of one load-generating thread at a fixed rate. Not thread-safe. */
public final class LoadPacer {
  private final RatePacer pacer;

  /**
   * Creates a pacer whose first call is due now.
   *
   * @param maxLag how much lost time is recovered by calling without delay after a slow call
   */
  public LoadPacer(double callsPerSecond, Duration maxLag) {
    pacer = new RatePacer((long) (1e9 / callsPerSecond), maxLag.toNanos(), System.nanoTime());
  }

  /** Blocks until the next call is due. */
  public void awaitNextCall() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(pacer.reservePermits(1, System.nanoTime()));
  }
}
