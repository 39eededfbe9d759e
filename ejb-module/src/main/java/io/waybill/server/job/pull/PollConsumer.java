package io.waybill.server.job.pull;

import io.waybill.engine.client.Delivery;
import java.util.List;

/** The broker consumer of a {@link LongPollQueue}. Only the methods that say so may block. */
interface PollConsumer {
  /** Starts the deliveries. May block. */
  void start();

  /** Requests {@code jobCount} more deliveries, including those in flight. */
  void setDemand(int jobCount);

  /** Returns {@code deliveries} to the broker unstarted, and withdraws all credit. May block. */
  void release(List<Delivery> deliveries);

  /** Whether every delivery has been acknowledged or released. */
  boolean hasNoDeliveries();

  boolean isClosed();

  /** May block. */
  void close();
}
