package io.waybill.server.runtime.node;

import io.waybill.Limits;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Validates timeouts, and waits for futures with a timeout. */
public final class Timeouts {
  private Timeouts() {}

  public static Duration validateTimeout(Duration timeout) {
    if (timeout.isNegative() || timeout.compareTo(Limits.WAIT) > 0) {
      throw WaybillException.invalid(
          "A wait must be between 0 and %s", Durations.format(Limits.WAIT));
    }
    return timeout;
  }

  /** The future's value, or nothing if the time ran out or the client disconnected first. */
  public static <T> Optional<T> awaitResult(Duration timeout, Future<T> future) {
    try {
      return Optional.of(getWhileConnected(future, timeout));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof WaybillException cause
          ? cause
          : WaybillException.unavailable(String.valueOf(e.getMessage()), e);
    }
  }

  // Polls, because an interrupt would close any file channel that the thread is using.
  private static <T> T getWhileConnected(Future<T> future, Duration timeout)
      throws InterruptedException, ExecutionException, TimeoutException {
    long deadline = System.nanoTime() + timeout.toNanos();
    long intervalNanos = TimeUnit.MILLISECONDS.toNanos(ClientConnection.CHECK_INTERVAL_MILLIS);
    while (ClientConnection.CURRENT.isBound() && deadline - System.nanoTime() > intervalNanos) {
      try {
        return future.get(intervalNanos, TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        if (ClientConnection.isCurrentClosed()) {
          throw e;
        }
      }
    }
    return future.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
  }
}
