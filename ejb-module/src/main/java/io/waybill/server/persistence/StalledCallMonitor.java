package io.waybill.server.persistence;

import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;

/**
 * Aborts calls on connections that have stopped responding, as after a failover. It queries
 * PostgreSQL on another connection, because a socket timeout alone cannot tell a stall from a slow
 * statement, does not cover writes, and leaves the old backend holding its locks.
 */
@ApplicationScoped
public class StalledCallMonitor implements PeriodicTask {
  private static final System.Logger LOG = System.getLogger(StalledCallMonitor.class.getName());
  private static final Duration STALL_TIMEOUT = Duration.ofSeconds(15);
  private static final int PROBE_TIMEOUT_MILLIS = 5000;

  // A backend that started after the call belongs to another server, and reuses the pid.
  private static final String FROM_BACKEND =
      " from pg_stat_activity where pid = ? and usename = session_user"
          + " and backend_start < now() - ? * interval '1 millisecond'";

  private static final String IS_WAITING_FOR_CLIENT =
      "select wait_event_type = 'Client' and state_change < now() - interval '%d seconds'%s"
          .formatted(STALL_TIMEOUT.toSeconds(), FROM_BACKEND);

  private static final String TERMINATE = "select pg_terminate_backend(pid)" + FROM_BACKEND;

  @Resource(lookup = Database.DATA_SOURCE_NAME)
  private DataSource dataSource;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("abort-stalled-calls", TaskSchedule.SHORT_PERIOD);
  }

  @Override
  public void runTask() {
    List<WatchedCall> calls = WatchedCall.findOlderThan(STALL_TIMEOUT);
    if (calls.isEmpty()) {
      return;
    }
    try (Connection probe = dataSource.getConnection()) {
      int socketTimeout = probe.getNetworkTimeout();
      probe.setNetworkTimeout(Runnable::run, PROBE_TIMEOUT_MILLIS);
      try {
        for (WatchedCall call : calls) {
          abortIfStalled(probe, call);
        }
      } finally {
        probe.setNetworkTimeout(Runnable::run, socketTimeout);
      }
    } catch (SQLException e) {
      throw Database.toUnavailableException(e);
    }
  }

  private static void abortIfStalled(Connection probe, WatchedCall call) throws SQLException {
    if (queryBackend(probe, IS_WAITING_FOR_CLIENT, call) && call.abortConnection()) {
      LOG.log(
          Level.WARNING,
          "Aborted the connection to PostgreSQL backend %d: no response for %d s"
              .formatted(call.getBackendPid(), call.getAge().toSeconds()));
      queryBackend(probe, TERMINATE, call);
    }
  }

  /** Returns the query's boolean result, or true if the call's backend no longer exists. */
  private static boolean queryBackend(Connection probe, String sql, WatchedCall call)
      throws SQLException {
    try (var query = probe.prepareStatement(sql)) {
      query.setInt(1, call.getBackendPid());
      // The margin covers this query's own latency, for a connection opened just before the call.
      query.setLong(2, call.getAge().toMillis() - PROBE_TIMEOUT_MILLIS);
      try (var row = query.executeQuery()) {
        return !row.next() || row.getBoolean(1);
      }
    }
  }
}
