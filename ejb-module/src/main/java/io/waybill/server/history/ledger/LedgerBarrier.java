package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.server.runtime.node.Timeouts;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Lets a reader wait until the history contains every event committed so far. A flush sends a
 * marker through the ledger, and blocks until the ledger writer has processed it.
 */
@ApplicationScoped
public class LedgerBarrier {
  static final Duration BEST_EFFORT_TIMEOUT = Duration.ofMillis(150);
  private static final Duration BYPASS_DELAY = Duration.ofSeconds(1);
  static final Duration REQUIRED_FLUSH_TIMEOUT = Duration.ofSeconds(5);

  @Inject FlushMarkerChannel markerChannel;

  private final Map<String, CompletableFuture<Boolean>> pendingFlushes = new ConcurrentHashMap<>();

  /**
   * Returns whether everything committed before this call reached the history within {@code
   * timeout}.
   */
  public boolean tryFlush(Duration timeout) {
    return tryFlush(FlushScope.ALL, timeout);
  }

  /**
   * Like {@link #tryFlush(Duration)}, but does not wait for deferred events outside {@code scope}.
   */
  public boolean tryFlush(FlushScope scope, Duration timeout) {
    return tryFlush(scope, timeout, markerChannel::sendMarker);
  }

  /**
   * Flushes the events of a job that is not waiting for its idempotency key. It waits only briefly
   * for the returns queue and the intake, which other queues' jobs may fill.
   */
  boolean tryFlushRecordedJob(JobId id, Duration timeout) {
    return tryFlush(
        new FlushScope.OfJob(id),
        BYPASS_DELAY,
        markerChannel::sendMarker,
        timeout.minus(BYPASS_DELAY));
  }

  /** Like {@link #tryFlush(Duration)}, with a marker that {@code markerSender} sends. */
  public boolean tryFlush(FlushScope scope, Duration timeout, Consumer<String> markerSender) {
    return tryFlush(scope, timeout, markerSender, Duration.ZERO);
  }

  /** After {@code timeout}, waits up to {@code directTimeout} for a direct marker. */
  private boolean tryFlush(
      FlushScope scope, Duration timeout, Consumer<String> markerSender, Duration directTimeout) {
    if (markerChannel.hasConsumerError()) {
      return false;
    }
    String token = FlushScope.createToken(scope);
    var flushFuture = new CompletableFuture<Boolean>();
    pendingFlushes.put(token, flushFuture);
    try {
      markerSender.accept(token);
      if (Timeouts.awaitResult(timeout, flushFuture).isEmpty() && directTimeout.isPositive()) {
        markerChannel.sendDirectMarker(token);
        return Timeouts.awaitResult(directTimeout, flushFuture).isPresent();
      }
      return flushFuture.isDone();
    } finally {
      pendingFlushes.remove(token);
    }
  }

  /**
   * Flushes with a short timeout, for reads that tolerate stale rows. Within a {@link
   * FlushOnceScope}, only the first call flushes.
   *
   * @return whether this call flushed, and the flush completed in time
   */
  public boolean flushBestEffort() {
    return flushBestEffort(FlushScope.ALL);
  }

  public boolean flushBestEffort(FlushScope scope) {
    return FlushOnceScope.claimFlush() && tryFlush(scope, BEST_EFFORT_TIMEOUT);
  }

  /** Like {@link #tryFlush}, but throws on failure. For decisions that must not use stale rows. */
  public void flushOrThrow() {
    flushOrThrow(FlushScope.ALL);
  }

  public void flushOrThrow(FlushScope scope) {
    if (!tryFlush(scope, REQUIRED_FLUSH_TIMEOUT)) {
      throw createTimeoutException();
    }
  }

  static WaybillException createTimeoutException() {
    return WaybillException.unavailable(
        "Ledger flush did not complete within %d ms; retry the request"
            .formatted(REQUIRED_FLUSH_TIMEOUT.toMillis()),
        null);
  }

  /** Called by the ledger writer, which need not be on the node that sent the marker. */
  void onMarkerWritten(String token) {
    if (!completeFlush(token)) {
      markerChannel.broadcastMarkerWritten(token);
    }
  }

  /** Returns whether a flush on this node was waiting for {@code token}. */
  boolean completeFlush(String token) {
    CompletableFuture<Boolean> flushFuture = pendingFlushes.get(token);
    return flushFuture != null && flushFuture.complete(true);
  }
}
