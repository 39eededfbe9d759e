package io.waybill.server.job.pull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.engine.client.Delivery;
import io.waybill.internal.time.TimeSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Keeps one {@link LongPollQueue} for each queue and filter in use.
 *
 * <p>Its monitor prevents a waiter from being added to a poll queue that is being closed as idle.
 * Consumers are opened and closed outside it, so a slow broker call delays no other poll queue.
 */
final class LongPollRegistry {
  record PollKey(String queue, String filter) {}

  private final BiFunction<PollKey, Consumer<Delivery>, PollConsumer> consumerFactory;
  private final TimeSource clock;

  @GuardedBy("this")
  private final Map<PollKey, LongPollQueue> pollQueues = new HashMap<>();

  LongPollRegistry(
      BiFunction<PollKey, Consumer<Delivery>, PollConsumer> consumerFactory, TimeSource clock) {
    this.consumerFactory = consumerFactory;
    this.clock = clock;
  }

  Optional<Delivery> awaitDelivery(PollKey key, Duration timeout) {
    LongPollQueue pollQueue;
    CompletableFuture<Delivery> waiter;
    synchronized (this) {
      pollQueue = pollQueues.get(key);
      if (pollQueue == null || pollQueue.isClosed()) {
        pollQueue = new LongPollQueue(receiver -> consumerFactory.apply(key, receiver), clock);
        pollQueues.put(key, pollQueue);
      }
      waiter = pollQueue.addWaiter();
    }
    return pollQueue.awaitDelivery(waiter, timeout);
  }

  void closeIdleQueues() {
    List<LongPollQueue> idleQueues = new ArrayList<>();
    synchronized (this) {
      pollQueues.values().removeIf(pollQueue -> pollQueue.isIdle() && idleQueues.add(pollQueue));
    }
    idleQueues.forEach(LongPollQueue::close);
  }
}
