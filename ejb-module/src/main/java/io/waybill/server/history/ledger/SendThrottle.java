package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.dispatch.Engine;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.PeerSubject;
import io.waybill.wire.throttle.SendIntervals;
import io.waybill.wire.throttle.SendPacer;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Slows this node's senders as the ledger writer demands, and distributes that demand. */
@ApplicationScoped
public class SendThrottle {
  @Inject BrokerClient brokerClient;

  private final SendPacer pacer = new SendPacer(TimeSource.SYSTEM);

  /** Blocks for at most {@link SendPacer#MAX_DELAY} before a send of one job to each address. */
  public void awaitPermits(List<String> addresses) {
    List<SendPacer.Reservation> reservations = pacer.reserveSends(addresses);
    // A worker's delay would be its job's, which could time out.
    if (reservations.isEmpty() || Engine.getCurrentJob() != null) {
      return;
    }
    for (SendPacer.Reservation reservation : reservations) {
      long delayNanos = reservation.getPollDelayNanos();
      while (delayNanos > 0 && !Thread.currentThread().isInterrupted() && claimDelay(delayNanos)) {
        LockSupport.parkNanos(delayNanos);
        delayNanos = reservation.getPollDelayNanos();
      }
    }
  }

  /** All sends of one JTA transaction share the maximum delay, so that it does not time out. */
  private boolean claimDelay(long delayNanos) {
    if (!brokerClient.isInTransaction()) {
      return true;
    }
    TransactionSynchronizationRegistry registry = brokerClient.getSynchronizationRegistry();
    long totalNanos =
        delayNanos + (registry.getResource(SendThrottle.class) instanceof Long nanos ? nanos : 0);
    registry.putResource(SendThrottle.class, totalNanos);
    return totalNanos <= SendPacer.MAX_DELAY.toNanos();
  }

  /** The queues whose senders are slowed now. */
  public Set<String> getThrottledQueues() {
    return pacer.getThrottledQueues();
  }

  void subscribeToWriter() {
    brokerClient
        .getMessenger()
        .addSubscriber(
            PeerSubject.THROTTLE_SENDS, in -> pacer.setIntervals(SendIntervals.readFrom(in)));
  }

  /** Applies {@code intervals} on every node and in the broker. They lapse unless repeated. */
  void publishIntervals(SendIntervals intervals) {
    pacer.setIntervals(intervals);
    try {
      brokerClient.getMessenger().broadcastMessage(PeerSubject.THROTTLE_SENDS, intervals.encode());
      brokerClient.commit(
          new BrokerTransaction()
              .addMessage(
                  Addresses.THROTTLE,
                  Body.of(intervals.encode().toBytes()),
                  message -> message.setDurable(false)));
    } catch (WaybillException e) {
      System.getLogger(SendThrottle.class.getName())
          .log(Level.DEBUG, "Publishing the send intervals failed", e);
    }
  }
}
