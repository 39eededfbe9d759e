package io.waybill.engine.client;

import java.util.Collection;

/** The broker consumer that a delivery belongs to. */
public interface DeliveryConsumer {
  /** The name of its session, which an acknowledgement must give. */
  String getSessionName();

  /** Returns the deliveries unstarted and withdraws all credit. */
  void releaseDeliveries(Collection<Delivery> deliveries);

  /** To be called once for each delivery that is acknowledged or that the broker has cancelled. */
  void completeDelivery(Delivery delivery);

  /** Whether its deliveries must no longer be started. */
  boolean isClosed();
}
