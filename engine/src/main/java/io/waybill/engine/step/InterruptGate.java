package io.waybill.engine.step;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Defers the time limit's interrupt while the worker's thread stores or loads a step. An interrupt
 * would abort that call, and close any file channel that the broker or H2 uses on the thread.
 */
public final class InterruptGate {
  private final Thread thread = Thread.currentThread();

  // The monitor keeps an interrupt from arriving after the gate has closed. It is a leaf lock.
  @GuardedBy("this")
  private boolean closed;

  @GuardedBy("this")
  private boolean interruptPending;

  /** Interrupts the thread that created the gate, now or when its call has returned. */
  public synchronized void interruptThread() {
    if (closed) {
      interruptPending = true;
    } else {
      thread.interrupt();
    }
  }

  /** Calls must not nest. */
  <T extends @Nullable Object> T callUninterrupted(Supplier<T> call) {
    synchronized (this) {
      closed = true;
      interruptPending = Thread.interrupted();
    }
    try {
      return call.get();
    } finally {
      synchronized (this) {
        closed = false;
        if (interruptPending) {
          thread.interrupt();
        }
      }
    }
  }

  void runUninterrupted(Runnable call) {
    callUninterrupted(() -> {
      call.run();
      return true;
    });
  }
}
