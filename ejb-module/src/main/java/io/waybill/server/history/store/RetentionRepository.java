package io.waybill.server.history.store;

import io.waybill.server.history.store.PartitionCounts.Partition;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.message.HybridClock;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.hibernate.StatelessSession;

/** The queries with which retention finds the rows, bodies and key claims to delete. */
public final class RetentionRepository {
  private static final int MAX_CLAIMS_PER_TRANSACTION = 1000;

  private static final String CHUNK_QUERY =
      """
      select id, submitted_at, changed_at, run, headers, %s, body_size, result_size,
        octet_length(body), octet_length(result)
      from job where lane = ? and submitted_at > ? and submitted_at < ?
      order by lane, submitted_at fetch first ? rows only
      """;

  private RetentionRepository() {}

  /** Rows without bodies stay in the partition; this watermark lets later scans skip them. */
  public static long readBodyWatermark(StatelessSession session, Partition partition) {
    return session
        .createNativeQuery("select bodies_from from lane_count where lane = ?1", Long.class)
        .setParameter(1, partition.id())
        .getSingleResult();
  }

  public static void writeBodyWatermark(
      StatelessSession session, Partition partition, long timestamp) {
    session
        .createNativeMutationQuery("update lane_count set bodies_from = ?1 where lane = ?2")
        .setParameter(1, timestamp)
        .setParameter(2, partition.id())
        .executeUpdate();
  }

  /** Returns partial rows submitted between {@code after} and {@code before}, oldest first. */
  public static List<JobRow> readChunk(
      StatelessSession session, Partition partition, long after, long before, int maxRows) {
    // The attempt log is needed only for failures: for the cause, and the dismissed flag.
    return SqlQueries.selectRows(
        session,
        CHUNK_QUERY.formatted(partition.state().isFailure() ? "story" : "null"),
        resultSet -> readPartialRow(partition, resultSet),
        partition.id(),
        after,
        before,
        maxRows);
  }

  /**
   * Reads a partial row whose body and result only indicate inline, deleted or stored separately.
   * It must never be written.
   */
  private static JobRow readPartialRow(Partition partition, ResultSet resultSet)
      throws SQLException {
    var row = new JobRow();
    row.queue = partition.queue();
    row.action = partition.action();
    row.submitter = partition.submitter();
    row.state = partition.state().toString();
    row.id = resultSet.getObject(1, UUID.class);
    row.submittedAt = resultSet.getLong(2);
    row.changedAt = resultSet.getLong(3);
    row.run = resultSet.getInt(4);
    row.headers = resultSet.getBytes(5);
    row.story = resultSet.getBytes(6);
    row.bodySize = resultSet.getLong(7);
    row.resultSize = resultSet.getLong(8);
    int bodyBytes = resultSet.getInt(9);
    row.body = resultSet.wasNull() ? null : new byte[Math.min(1, bodyBytes)];
    int resultBytes = resultSet.getInt(10);
    row.result = resultSet.wasNull() ? null : new byte[Math.min(1, resultBytes)];
    return row;
  }

  /** Processes one chunk of the claims that expired by {@code now}; false if there are none. */
  public static boolean deleteUnusedClaims(StatelessSession session, Instant now) {
    List<UUID> ids =
        session
            .createNativeQuery(
                "select job_id from key_claim where lapses_at between 1 and ?1", UUID.class)
            .setParameter(1, HybridClock.toMicros(now))
            .setMaxResults(MAX_CLAIMS_PER_TRANSACTION)
            .list();
    JobDeleter.deleteUnusedClaims(session, ids);
    BatchSql.executeForIds(
        session, "update key_claim set lapses_at = null where job_id = any(?)", ids);
    return !ids.isEmpty();
  }
}
