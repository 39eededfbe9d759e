package io.waybill.server.runtime.node;

/** The connection of the client on whose behalf the current thread waits. */
@FunctionalInterface
public interface ClientConnection {
  /** Bound while a thread serves a long poll or an event stream. */
  ScopedValue<ClientConnection> CURRENT = ScopedValue.newInstance();

  /** The interval at which a blocked thread checks its connection. */
  long CHECK_INTERVAL_MILLIS = 500;

  /** Returns whether the client has disconnected or has cancelled its request. */
  boolean isClosed();

  /** Returns whether {@link #CURRENT} is bound to a closed connection. */
  static boolean isCurrentClosed() {
    return CURRENT.isBound() && CURRENT.get().isClosed();
  }
}
