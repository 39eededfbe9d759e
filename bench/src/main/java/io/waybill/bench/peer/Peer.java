package io.waybill.bench.peer;

import io.waybill.bench.measure.SendMode;
import java.sql.SQLException;
import java.time.Duration;

/** A running job queue whose worker does nothing but count. */
interface Peer extends AutoCloseable {
  /** The table that holds its jobs. */
  String getTableName();

  /** Sends jobs in one commit. */
  void send(SendMode sendMode);

  /** Returns a query that finds a row while any job's completion is not yet stored. */
  String getUnfinishedQuery();

  /** Whether a finished job keeps its row. */
  boolean keepsHistory();

  /** Fails unless its other tables have the rows of {@code jobCount} finished jobs. */
  default void verifyRound(int jobCount) throws SQLException {}

  /** Returns how much of its workers' idle time is excluded from the measured time. */
  Duration getExcludedIdleTime(Duration idle);

  @Override
  void close();
}
