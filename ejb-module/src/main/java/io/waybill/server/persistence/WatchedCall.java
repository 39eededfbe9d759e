package io.waybill.server.persistence;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/** One use of a PostgreSQL connection, which {@link StalledCallMonitor} watches until it closes. */
public final class WatchedCall implements AutoCloseable {
  private static final Set<WatchedCall> OPEN_CALLS = ConcurrentHashMap.newKeySet();

  // The driver's own connection: the pool's wrapper is locked while a statement runs.
  private final BaseConnection connection;
  private final int backendPid;
  private final long startNanos = System.nanoTime();
  private final AtomicBoolean ended = new AtomicBoolean();

  private WatchedCall(BaseConnection connection) {
    this.connection = connection;
    backendPid = connection.getQueryExecutor().getBackendPID();
  }

  /** Returns null for the embedded database, which has no network connection. */
  public static @Nullable WatchedCall start(Connection pooled) throws SQLException {
    if (!pooled.isWrapperFor(BaseConnection.class)) {
      return null;
    }
    var call = new WatchedCall(pooled.unwrap(BaseConnection.class));
    OPEN_CALLS.add(call);
    return call;
  }

  static List<WatchedCall> findOlderThan(Duration age) {
    return OPEN_CALLS.stream().filter(call -> call.getAge().compareTo(age) > 0).toList();
  }

  Duration getAge() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  int getBackendPid() {
    return backendPid;
  }

  /** Closes the socket, which fails the blocked statement. False if the call has already ended. */
  boolean abortConnection() throws SQLException {
    if (!endCall()) {
      return false;
    }
    // On its own thread, because closing a TLS socket waits for a blocked write.
    connection.abort(Thread::startVirtualThread);
    return true;
  }

  private boolean endCall() {
    OPEN_CALLS.remove(this);
    return ended.compareAndSet(false, true);
  }

  @Override
  public void close() {
    endCall();
  }
}
