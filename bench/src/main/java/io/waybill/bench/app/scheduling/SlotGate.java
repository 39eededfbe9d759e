package io.waybill.bench.app.scheduling;

import io.waybill.bench.load.ProgressMonitor;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Blocks jobs in their slots and frees one slot at a time, so that the start order is exact. */
@ApplicationScoped
public class SlotGate {
  private final BlockingQueue<String> startedTenants = new LinkedBlockingQueue<>();
  private final Semaphore permits = new Semaphore(0, true);
  private volatile boolean blocking;

  void startBlocking() {
    permits.drainPermits();
    startedTenants.clear();
    blocking = true;
  }

  void stopBlocking(int slotCount) {
    blocking = false;
    permits.release(slotCount);
  }

  void occupySlot(String tenant) throws InterruptedException {
    if (blocking) {
      startedTenants.add(tenant);
      permits.acquire();
    }
  }

  void freeSlot() {
    permits.release();
  }

  /** Returns the tenant of the next job that starts. */
  String awaitStart() throws InterruptedException {
    long timeoutSeconds = ProgressMonitor.STALL_TIMEOUT.toSeconds();
    return Objects.requireNonNull(
        startedTenants.poll(timeoutSeconds, TimeUnit.SECONDS),
        "No job took the free slot within " + timeoutSeconds + " s");
  }
}
