package io.waybill.engine.dispatch;

import io.waybill.engine.client.Delivery;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a dispatcher's deliveries come from. Only the methods that say so may block. */
interface DeliverySource {
  /**
   * Sets the receiver of deliveries, which must not block. Called once, before any other method.
   */
  void setReceiver(Consumer<Delivery> receiver);

  /** Sets the actions to consume, or null for no consumer. It takes effect in {@link #refresh}. */
  void setActions(@Nullable Set<String> actions);

  /** Requests this many more deliveries, including those in flight. */
  void setDemand(int jobCount);

  boolean needsRefresh();

  /** Opens, replaces and closes consumers as needed. May block. */
  void refresh();

  /** Returns unstarted deliveries to the broker. May block. */
  void release(List<Delivery> deliveries);

  /** May block. */
  void close();
}
