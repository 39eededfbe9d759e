package io.waybill.engine.dispatch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.Delivery;
import io.waybill.engine.client.FlowControlledConsumer;
import io.waybill.internal.time.TimeSource;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A dispatcher's broker consumer. It is replaced when the workers' actions change; the old one
 * stays open until its jobs have ended, because closing it would redeliver them.
 */
final class ConsumerSupervisor implements DeliverySource {
  private static final System.Logger LOG = System.getLogger(ConsumerSupervisor.class.getName());
  private static final long REOPEN_DELAY_NANOS = 1_000_000_000;

  private final BrokerClient broker;
  private final String queue;
  private final TimeSource clock;
  private final List<FlowControlledConsumer> retiredConsumers = new CopyOnWriteArrayList<>();
  private volatile @Nullable Consumer<Delivery> receiver;
  private volatile @Nullable FlowControlledConsumer activeConsumer;
  private volatile @Nullable Set<String> activeActions;
  private volatile @Nullable Set<String> requestedActions;

  // This monitor serializes the blocking methods. No delivery or dispatch waits for it.
  @GuardedBy("this")
  private long lastFailureNanos;

  @GuardedBy("this")
  private boolean failureLogged;

  ConsumerSupervisor(BrokerClient broker, String queue, TimeSource clock) {
    this.broker = broker;
    this.queue = queue;
    this.clock = clock;
    this.lastFailureNanos = clock.nanoTime() - REOPEN_DELAY_NANOS;
  }

  @Override
  public void setReceiver(Consumer<Delivery> receiver) {
    this.receiver = receiver;
  }

  @Override
  public void setActions(@Nullable Set<String> actions) {
    requestedActions = actions;
  }

  @Override
  public void setDemand(int jobCount) {
    FlowControlledConsumer consumer = activeConsumer;
    if (consumer != null) {
      consumer.setDemand(jobCount);
    }
  }

  @Override
  public boolean needsRefresh() {
    return !retiredConsumers.isEmpty() || isOutdated();
  }

  private boolean isOutdated() {
    FlowControlledConsumer consumer = activeConsumer;
    return !Objects.equals(activeActions, requestedActions)
        || (consumer != null && consumer.isClosed());
  }

  @Override
  public synchronized void refresh() {
    List<FlowControlledConsumer> drained =
        retiredConsumers.stream().filter(FlowControlledConsumer::hasNoDeliveries).toList();
    retiredConsumers.removeAll(drained);
    drained.forEach(FlowControlledConsumer::close);
    if (isOutdated() && clock.nanoTime() - lastFailureNanos >= REOPEN_DELAY_NANOS) {
      replaceConsumer();
    }
  }

  @GuardedBy("this")
  private void replaceConsumer() {
    FlowControlledConsumer previous = activeConsumer;
    activeConsumer = null;
    activeActions = null;
    if (previous != null) {
      previous.setDemand(0);
      previous.releaseDeliveries(List.of());
      retiredConsumers.add(previous);
    }
    Set<String> actions = requestedActions;
    if (actions == null) {
      return;
    }
    try {
      var consumer =
          FlowControlledConsumer.forWorkers(
              broker, queue, actions, Objects.requireNonNull(receiver));
      activeConsumer = consumer;
      activeActions = actions;
      consumer.startDirectDelivery();
      failureLogged = false;
    } catch (WaybillException e) {
      lastFailureNanos = clock.nanoTime();
      if (!failureLogged) {
        failureLogged = true;
        LOG.log(
            Level.WARNING,
            "Opening a consumer on queue {0} failed; retrying every second: {1}",
            queue,
            e.getMessage());
      }
    }
  }

  @Override
  public void release(List<Delivery> deliveries) {
    deliveries.stream()
        .collect(Collectors.groupingBy(Delivery::consumer))
        .forEach((consumer, sameConsumer) -> consumer.releaseDeliveries(sameConsumer));
  }

  @Override
  public synchronized void close() {
    requestedActions = null;
    replaceConsumer();
    retiredConsumers.forEach(FlowControlledConsumer::close);
    retiredConsumers.clear();
  }
}
