package io.waybill.server.job.pull;

import io.waybill.engine.client.Delivery;
import io.waybill.engine.client.FlowControlledConsumer;
import java.util.List;

/** Adapts a {@link FlowControlledConsumer} to a {@link LongPollQueue}. */
record BrokerPollConsumer(FlowControlledConsumer consumer) implements PollConsumer {
  @Override
  public void start() {
    consumer.start();
  }

  @Override
  public void setDemand(int jobCount) {
    consumer.setDemand(jobCount);
  }

  @Override
  public void release(List<Delivery> deliveries) {
    consumer.releaseDeliveries(deliveries);
  }

  @Override
  public boolean hasNoDeliveries() {
    return consumer.hasNoDeliveries();
  }

  @Override
  public boolean isClosed() {
    return consumer.isClosed();
  }

  @Override
  public void close() {
    consumer.close();
  }
}
