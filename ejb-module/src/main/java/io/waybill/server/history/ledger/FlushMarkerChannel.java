package io.waybill.server.history.ledger;

/** Transports the flush markers of {@link LedgerBarrier}. */
public interface FlushMarkerChannel {
  /** Whether an error has stopped this node's ledger consumer. */
  boolean hasConsumerError();

  /** Sends a marker that reaches the ledger writer after every event committed so far. */
  void sendMarker(String token);

  /** Like {@link #sendMarker}, but bypasses the jobs in the returns queue and the intake. */
  void sendDirectMarker(String token);

  /** Notifies the other nodes that the events before the marker {@code token} are written. */
  void broadcastMarkerWritten(String token);
}
