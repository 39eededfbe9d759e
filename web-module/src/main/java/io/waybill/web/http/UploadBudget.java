package io.waybill.web.http;

import io.waybill.WaybillException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A number of bytes that concurrent requests share. Requests are served in arrival order. */
final class UploadBudget {
  private final String resourceName;
  private final int capacityKib;
  private final Duration timeout;
  private final Semaphore availableKib;

  UploadBudget(String resourceName, long capacityBytes, Duration timeout) {
    this.resourceName = resourceName;
    this.capacityKib = (int) Math.min(capacityBytes >> 10, Integer.MAX_VALUE);
    this.timeout = timeout;
    this.availableKib = new Semaphore(capacityKib, true);
  }

  /**
   * Reserves {@code byteCount} bytes, or the whole budget if that is less.
   *
   * @return the action that releases the reservation
   * @throws WaybillException with the reason UNAVAILABLE after the timeout
   */
  Runnable reserveBytes(long byteCount) {
    int kib = (int) Math.min(Math.ceilDiv(byteCount, 1024), capacityKib);
    try {
      if (availableKib.tryAcquire(kib, timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        return () -> availableKib.release(kib);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw WaybillException.unavailable(
        "Concurrent uploads have exhausted their budget of %d MiB of %s; retry the request"
            .formatted(capacityKib >> 10, resourceName),
        null);
  }
}
