package io.waybill.server.runtime.cluster;

import io.waybill.engine.client.BrokerAddress;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.WatchedCall;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL advisory lock, held by an open transaction. It is released when its node fails. */
final class AdvisoryLock implements AutoCloseable {
  // Installations in different schemas of one database must not share locks.
  private static final String KEY_TEMPLATE =
      "((select oid::int from pg_namespace where nspname = current_schema()), %d)";

  /** Aborts the transaction of an unresponsive node, even if its host is still reachable. */
  private static final String IDLE_TIMEOUT_SETTINGS =
      "set local idle_in_transaction_session_timeout = %d;"
          .formatted(BrokerAddress.CONNECTION_TTL.toMillis());

  /**
   * Aborts the transaction of a node whose host is unreachable, without limiting the duration of
   * its work.
   */
  private static final String KEEPALIVE_SETTINGS =
      """
      set local idle_in_transaction_session_timeout = 0; set local tcp_keepalives_idle = 5;
      set local tcp_keepalives_interval = 2; set local tcp_keepalives_count = 5;
      set local tcp_user_timeout = 15000; set local lock_timeout = 60000;
      """;

  private final Connection connection;

  private AdvisoryLock(DataSource dataSource) {
    try {
      connection = dataSource.getConnection();
    } catch (SQLException e) {
      throw Database.toUnavailableException(e);
    }
  }

  /** Blocks until the lock is acquired. */
  static AdvisoryLock acquire(DataSource dataSource, String name) {
    var lock = new AdvisoryLock(dataSource);
    lock.executeQuery(
        KEEPALIVE_SETTINGS, "select true from pg_advisory_xact_lock" + formatKey(name));
    return lock;
  }

  /**
   * Returns the lock, or null if it is held elsewhere. The holder must call {@link #renew} every
   * few seconds.
   */
  static @Nullable AdvisoryLock tryAcquire(DataSource dataSource, String name) {
    var lock = new AdvisoryLock(dataSource);
    if (lock.executeQuery(
        IDLE_TIMEOUT_SETTINGS, "select pg_try_advisory_xact_lock" + formatKey(name))) {
      return lock;
    }
    lock.close();
    return null;
  }

  /** Blocks until the lock is acquired, in the transaction that performs the guarded work. */
  static void acquireInTransaction(Connection transaction, String name) throws SQLException {
    try (var statement = transaction.createStatement()) {
      statement.execute(IDLE_TIMEOUT_SETTINGS + "select pg_advisory_xact_lock" + formatKey(name));
    }
  }

  /** Throws if the lock is lost. */
  void renew() {
    executeQuery(IDLE_TIMEOUT_SETTINGS, "select true");
  }

  private static String formatKey(String name) {
    return KEY_TEMPLATE.formatted(name.hashCode());
  }

  private boolean executeQuery(String settings, String query) {
    try (var _ = WatchedCall.start(connection);
        var statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute(settings);
      try (var row = statement.executeQuery(query)) {
        return row.next() && row.getBoolean(1);
      }
    } catch (SQLException e) {
      close();
      throw Database.toUnavailableException(e);
    }
  }

  @Override
  public void close() {
    try (connection;
        var _ = WatchedCall.start(connection)) {
      connection.rollback();
      connection.setAutoCommit(true);
    } catch (SQLException connectionLost) {
      // Losing the connection has released the lock.
    }
  }
}
