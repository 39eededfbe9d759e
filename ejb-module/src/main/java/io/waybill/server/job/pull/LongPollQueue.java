package io.waybill.server.job.pull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.engine.client.Delivery;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.Timeouts;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * FIFO queue of blocked {@code receive} calls for one queue and filter. Prefetch is disabled.
 *
 * <p>Its monitor prevents a delivery from going to a waiter that has timed out, and keeps the
 * consumer's demand equal to the waiter count. No blocking call is made under it. Lock order:
 * {@link LongPollRegistry}, this, the consumer.
 */
final class LongPollQueue {
  static final Duration IDLE_TIMEOUT = Duration.ofSeconds(2);

  private final Function<Consumer<Delivery>, PollConsumer> consumerFactory;
  private final TimeSource clock;
  private final AtomicBoolean openAttempted = new AtomicBoolean();
  private final CompletableFuture<PollConsumer> consumerFuture = new CompletableFuture<>();

  @GuardedBy("this")
  private final Deque<CompletableFuture<Delivery>> waiters = new ArrayDeque<>();

  @GuardedBy("this")
  private int pendingReleaseCount;

  @GuardedBy("this")
  private long lastUsedAtNanos;

  /** {@code consumerFactory} takes the receiver of deliveries, and may block. */
  LongPollQueue(Function<Consumer<Delivery>, PollConsumer> consumerFactory, TimeSource clock) {
    this.consumerFactory = consumerFactory;
    this.clock = clock;
  }

  /** Never blocks. The caller must pass the result to {@link #awaitDelivery}. */
  synchronized CompletableFuture<Delivery> addWaiter() {
    var waiter = new CompletableFuture<Delivery>();
    waiters.add(waiter);
    lastUsedAtNanos = clock.nanoTime();
    return waiter;
  }

  /** {@code timeout} starts once the consumer is open. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are compared by identity.
  Optional<Delivery> awaitDelivery(CompletableFuture<Delivery> waiter, Duration timeout) {
    PollConsumer consumer = getOrOpenConsumer();
    updateDemand(consumer);
    Optional<Delivery> delivery = Timeouts.awaitResult(timeout, waiter);
    if (delivery.isPresent()) {
      return delivery;
    }
    synchronized (this) {
      if (!waiters.remove(waiter)) {
        return Optional.of(waiter.join());
      } else if (!waiters.isEmpty()) {
        return Optional.empty();
      }
      beginRelease(consumer);
    }
    finishRelease(consumer, List.of());
    return Optional.empty();
  }

  /** The first caller opens the consumer, and concurrent callers share its result or its error. */
  private PollConsumer getOrOpenConsumer() {
    if (openAttempted.compareAndSet(false, true)) {
      // Runs on this thread, and completes the future with whatever the factory throws.
      var _ = consumerFuture.completeAsync(this::openConsumer, Runnable::run);
    }
    try {
      return consumerFuture.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private PollConsumer openConsumer() {
    PollConsumer consumer = consumerFactory.apply(this::onDelivery);
    try {
      consumer.start();
    } catch (RuntimeException e) {
      consumer.close();
      throw e;
    }
    return consumer;
  }

  private void onDelivery(Delivery delivery) {
    // The first delivery can arrive just before the future completes.
    PollConsumer consumer = consumerFuture.join();
    synchronized (this) {
      CompletableFuture<Delivery> waiter = waiters.poll();
      if (waiter != null) {
        updateDemand(consumer);
        waiter.complete(delivery);
        return;
      }
      beginRelease(consumer);
    }
    finishRelease(consumer, List.of(delivery));
  }

  @GuardedBy("this")
  private void beginRelease(PollConsumer consumer) {
    pendingReleaseCount++;
    updateDemand(consumer);
  }

  private void finishRelease(PollConsumer consumer, List<Delivery> deliveries) {
    try {
      consumer.release(deliveries);
    } finally {
      synchronized (this) {
        pendingReleaseCount--;
        updateDemand(consumer);
      }
    }
  }

  /** Demand is 0 during a release, so that no later job overtakes the released one. */
  private synchronized void updateDemand(PollConsumer consumer) {
    consumer.setDemand(pendingReleaseCount > 0 ? 0 : waiters.size());
  }

  /** Whether its consumer has closed, or failed to open. */
  boolean isClosed() {
    return switch (consumerFuture.state()) {
      case RUNNING -> false;
      case SUCCESS -> consumerFuture.resultNow().isClosed();
      case FAILED, CANCELLED -> true;
    };
  }

  /** Whether it failed to open, or has nothing in progress and no use for {@link #IDLE_TIMEOUT}. */
  synchronized boolean isIdle() {
    return consumerFuture.isCompletedExceptionally()
        || (waiters.isEmpty()
            && pendingReleaseCount == 0
            && consumerFuture.resultNow().hasNoDeliveries()
            && clock.nanoTime() - lastUsedAtNanos > IDLE_TIMEOUT.toNanos());
  }

  /** May block. */
  void close() {
    if (consumerFuture.state() == Future.State.SUCCESS) {
      consumerFuture.resultNow().close();
    }
  }
}
