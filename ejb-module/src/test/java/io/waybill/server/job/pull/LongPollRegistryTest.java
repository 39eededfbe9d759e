package io.waybill.server.job.pull;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.engine.client.Delivery;
import io.waybill.internal.time.ManualTimeSource;
import io.waybill.server.job.pull.LongPollRegistry.PollKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LongPollRegistryTest {
  private static final PollKey ORDERS = new PollKey("orders", "");
  private static final PollKey INVOICES = new PollKey("invoices", "");
  private static final Duration LONG_TIMEOUT = Duration.ofSeconds(20);

  private final ManualTimeSource clock = new ManualTimeSource(Instant.EPOCH);
  private final ExecutorService executor = Executors.newCachedThreadPool();
  private final List<FakeConsumer> consumers = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Integer> demands = new LinkedBlockingQueue<>();
  private final LongPollRegistry registry = new LongPollRegistry(this::openConsumer, clock);

  private final CompletableFuture<Void> callBlocked = new CompletableFuture<>();
  private final CompletableFuture<Void> callUnblocked = new CompletableFuture<>();
  private volatile String blockingCall = "";
  private volatile String failingCall = "";

  @AfterEach
  void stopThreads() {
    callUnblocked.complete(null);
    executor.shutdownNow();
  }

  @Test
  void waitersShareOneConsumerAndAreServedInArrivalOrder() throws Exception {
    Future<Optional<Delivery>> first = startPoll(ORDERS, LONG_TIMEOUT);
    awaitDemand(1);
    Future<Optional<Delivery>> second = startPoll(ORDERS, LONG_TIMEOUT);
    awaitDemand(2);

    consumers.getFirst().deliverMessage(1);
    consumers.getFirst().deliverMessage(2);

    assertThat(first.get().map(Delivery::messageId)).contains(1L);
    assertThat(second.get().map(Delivery::messageId)).contains(2L);
    assertThat(consumers).hasSize(1);
    assertThat(demands).containsExactly(1, 0);
  }

  @Test
  void blockedOpenDelaysNoOtherQueue() throws Exception {
    blockingCall = "open orders";
    Future<Optional<Delivery>> blockedPoll = startPoll(ORDERS, Duration.ZERO);
    callBlocked.get();

    assertThat(registry.awaitDelivery(INVOICES, Duration.ZERO)).isEmpty();
    registry.closeIdleQueues();

    assertThat(blockedPoll).isNotDone();
  }

  @Test
  void blockedCloseDelaysNoPoll() throws Exception {
    assertThat(registry.awaitDelivery(ORDERS, Duration.ZERO)).isEmpty();
    clock.advance(LongPollQueue.IDLE_TIMEOUT.plusNanos(1));
    blockingCall = "close orders";
    Future<?> blockedClose = executor.submit(registry::closeIdleQueues);
    callBlocked.get();

    assertThat(registry.awaitDelivery(ORDERS, Duration.ZERO)).isEmpty();

    assertThat(blockedClose).isNotDone();
    assertThat(consumers).hasSize(2);
  }

  @Test
  void waiterThatArrivesDuringAReleaseGetsCreditOnlyAfterIt() throws Exception {
    assertThat(registry.awaitDelivery(ORDERS, Duration.ZERO)).isEmpty();
    FakeConsumer consumer = consumers.getFirst();
    blockingCall = "release orders";
    Future<?> surplusDelivery = executor.submit(() -> consumer.deliverMessage(1));
    callBlocked.get();
    demands.clear();

    Future<Optional<Delivery>> poll = startPoll(ORDERS, LONG_TIMEOUT);
    assertThat(demands.take()).isZero();
    callUnblocked.complete(null);
    surplusDelivery.get();

    assertThat(demands).containsExactly(1);
    assertThat(consumer.releasedIds).containsExactly(1L);
    consumer.deliverMessage(1);
    assertThat(poll.get().map(Delivery::messageId)).contains(1L);
  }

  @Test
  void consumerIsClosedOnlyAfterTheIdleTimeoutAndWithoutLeasedJobs() {
    assertThat(registry.awaitDelivery(ORDERS, Duration.ZERO)).isEmpty();
    assertThat(registry.awaitDelivery(INVOICES, Duration.ZERO)).isEmpty();
    consumers.getLast().hasLeasedJob = true;

    clock.advance(LongPollQueue.IDLE_TIMEOUT);
    registry.closeIdleQueues();
    assertThat(consumers).extracting(FakeConsumer::isClosed).containsExactly(false, false);

    clock.advance(Duration.ofNanos(1));
    registry.closeIdleQueues();
    assertThat(consumers).extracting(FakeConsumer::isClosed).containsExactly(true, false);
  }

  @Test
  void failedStartClosesTheConsumerAndTheNextPollOpensAnother() {
    failingCall = "start orders";
    assertThatThrownBy(() -> registry.awaitDelivery(ORDERS, Duration.ZERO))
        .isInstanceOf(WaybillException.class)
        .hasMessage("start orders failed");
    failingCall = "";

    assertThat(registry.awaitDelivery(ORDERS, Duration.ZERO)).isEmpty();

    assertThat(consumers).extracting(FakeConsumer::isClosed).containsExactly(true, false);
  }

  private Future<Optional<Delivery>> startPoll(PollKey key, Duration timeout) {
    return executor.submit(() -> registry.awaitDelivery(key, timeout));
  }

  private void awaitDemand(int expected) throws InterruptedException {
    assertThat(demands.poll(20, SECONDS)).isEqualTo(expected);
  }

  private PollConsumer openConsumer(PollKey key, Consumer<Delivery> receiver) {
    simulateBrokerCall("open " + key.queue());
    var consumer = new FakeConsumer(key.queue(), receiver);
    consumers.add(consumer);
    return consumer;
  }

  private void simulateBrokerCall(String call) {
    if (call.equals(failingCall)) {
      throw WaybillException.unavailable(call + " failed", null);
    } else if (call.equals(blockingCall)) {
      callBlocked.complete(null);
      callUnblocked.join();
    }
  }

  private final class FakeConsumer implements PollConsumer {
    private final String queue;
    private final Consumer<Delivery> receiver;
    private final List<Long> releasedIds = new CopyOnWriteArrayList<>();
    private volatile boolean hasLeasedJob;
    private volatile boolean closed;

    FakeConsumer(String queue, Consumer<Delivery> receiver) {
      this.queue = queue;
      this.receiver = receiver;
    }

    void deliverMessage(long messageId) {
      receiver.accept(new Delivery(null, messageId, messageId, null, Body.NONE, 1, null, false));
    }

    @Override
    public void start() {
      simulateBrokerCall("start " + queue);
    }

    @Override
    public void setDemand(int jobCount) {
      demands.add(jobCount);
    }

    @Override
    public void release(List<Delivery> deliveries) {
      simulateBrokerCall("release " + queue);
      deliveries.forEach(delivery -> releasedIds.add(delivery.messageId()));
    }

    @Override
    public boolean hasNoDeliveries() {
      return !hasLeasedJob;
    }

    @Override
    public boolean isClosed() {
      return closed;
    }

    @Override
    public void close() {
      simulateBrokerCall("close " + queue);
      closed = true;
    }
  }
}
