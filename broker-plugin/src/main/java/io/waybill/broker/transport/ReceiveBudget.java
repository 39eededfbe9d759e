package io.waybill.broker.transport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that all incomplete frames may occupy together. One receiver at a time may exceed the
 * capacity, so that incomplete frames cannot deadlock.
 */
final class ReceiveBudget {
  interface Receiver {
    /** Called with the budget's lock held, on any thread; must not block. */
    void resumeReading();
  }

  private final long capacityBytes;

  // The monitor prevents two event loops from both taking the overdraft. It is a leaf lock.
  @GuardedBy("this")
  private final Map<Receiver, Long> reservations = new HashMap<>();

  @GuardedBy("this")
  private final SequencedSet<Receiver> pausedReceivers = new LinkedHashSet<>();

  @GuardedBy("this")
  private long reservedBytes;

  @GuardedBy("this")
  private @Nullable Receiver overdraftOwner;

  ReceiveBudget(long capacityBytes) {
    this.capacityBytes = capacityBytes;
  }

  /**
   * Sets the receiver's reservation to the {@code frameBytes} that it has already read.
   *
   * @return false if the receiver must pause until {@link Receiver#resumeReading}
   */
  synchronized boolean reserveBytes(Receiver receiver, long frameBytes) {
    reservedBytes += frameBytes - reservations.getOrDefault(receiver, 0L);
    reservations.put(receiver, frameBytes);
    if (reservedBytes > capacityBytes && overdraftOwner == null) {
      overdraftOwner = receiver;
    }
    if (reservedBytes <= capacityBytes || receiver.equals(overdraftOwner)) {
      return true;
    }
    pausedReceivers.add(receiver);
    return false;
  }

  synchronized void releaseBytes(Receiver receiver) {
    reservedBytes -= reservations.getOrDefault(receiver, 0L);
    reservations.remove(receiver);
    if (pausedReceivers.remove(receiver)) {
      receiver.resumeReading();
    }
    if (receiver.equals(overdraftOwner)) {
      overdraftOwner = null;
    }
    if (reservedBytes <= capacityBytes) {
      pausedReceivers.forEach(Receiver::resumeReading);
      pausedReceivers.clear();
    } else if (overdraftOwner == null && !pausedReceivers.isEmpty()) {
      overdraftOwner = pausedReceivers.removeFirst();
      overdraftOwner.resumeReading();
    }
  }
}
