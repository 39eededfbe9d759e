package io.waybill.engine.dispatch;

import io.waybill.Body;
import io.waybill.engine.client.Delivery;
import io.waybill.engine.client.DeliveryConsumer;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A delivery source and consumer that records what the dispatcher asks of it. */
final class FakeBrokerQueue implements DeliverySource, DeliveryConsumer {
  final List<Delivery> released = new ArrayList<>();
  final List<Delivery> completed = new ArrayList<>();
  int demand;
  @Nullable Set<String> actions;
  boolean closed;
  private Consumer<Delivery> receiver = _ -> {};
  private long messageCount;

  /** The name is the job's action. */
  Delivery createDelivery(String name, Headers headers) {
    var job = new JobMetadata(JobIdGenerator.nextId(), name, "test", 0, 1, 0, headers);
    return new Delivery(this, ++messageCount, messageCount, job, Body.NONE, 1, null, false);
  }

  Delivery deliverAttempt(String name, int attempt) {
    var job = new JobMetadata(JobIdGenerator.nextId(), name, "test", 0, attempt, 0, Headers.NONE);
    var delivery = new Delivery(this, ++messageCount, messageCount, job, Body.NONE, 1, null, false);
    receiver.accept(delivery);
    return delivery;
  }

  Delivery deliver(String name, Headers headers) {
    Delivery delivery = createDelivery(name, headers);
    receiver.accept(delivery);
    return delivery;
  }

  @Override
  public void setReceiver(Consumer<Delivery> receiver) {
    this.receiver = receiver;
  }

  @Override
  public void setActions(@Nullable Set<String> actions) {
    this.actions = actions;
  }

  @Override
  public void setDemand(int jobCount) {
    demand = jobCount;
  }

  @Override
  public boolean needsRefresh() {
    return false;
  }

  @Override
  public void refresh() {}

  @Override
  public void release(List<Delivery> deliveries) {
    released.addAll(deliveries);
  }

  @Override
  public void releaseDeliveries(Collection<Delivery> deliveries) {
    released.addAll(deliveries);
  }

  @Override
  public String getSessionName() {
    return "test-session";
  }

  @Override
  public void completeDelivery(Delivery delivery) {
    completed.add(delivery);
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
  }
}
