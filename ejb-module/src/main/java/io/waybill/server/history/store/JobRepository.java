package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Reads and writes job rows. Reads do not flush the ledger, so they may lag behind the broker. */
@ApplicationScoped
public class JobRepository {
  private static final int CHUNK_SIZE = 5000;

  @Inject Database database;

  public Optional<JobRow> find(JobId id) {
    return database
        .read(session -> Optional.ofNullable(session.get(JobRow.class, id.uuid())))
        .filter(JobRow::isComplete);
  }

  /** Returns the rows that exist, in unspecified order. */
  public List<JobRow> find(Collection<JobId> ids) {
    return database
        .read(session -> readRows(session, ids.stream().map(JobId::uuid).toList()))
        .stream()
        .filter(JobRow::isComplete)
        .toList();
  }

  public List<PartitionCounts.Partition> listPartitions() {
    return database.read(PartitionCounts::readComplete);
  }

  /**
   * Returns up to one chunk of the jobs that are still SCHEDULED although they were due before
   * {@code time}.
   */
  public List<JobRow> findDue(Instant time) {
    String sql =
        "select job_id from job_term where term = :term and moment < :time order by term, moment";
    return database.read(session ->
        readRows(
            session,
            session
                .createNativeQuery(sql, UUID.class)
                .setParameter("term", SearchTerms.DUE_TERM)
                .setParameter("time", HybridClock.toMicros(time))
                .setMaxResults(CHUNK_SIZE)
                .list()));
  }

  /** Returns the earliest due time of a SCHEDULED job. */
  public Optional<Instant> findNextDueTime() {
    String sql =
        "select moment from job_term where term = ? order by term, moment fetch first 1 rows only";
    return database
        .read(session ->
            SqlQueries.selectRows(session, sql, row -> row.getLong(1), SearchTerms.DUE_TERM))
        .stream()
        .findFirst()
        .map(HybridClock::toInstant);
  }

  public static List<JobRow> readRows(StatelessSession session, List<UUID> ids) {
    List<JobRow> rows = new ArrayList<>(ids.size());
    forEachChunk(
        ids,
        chunk ->
            rows.addAll(
                session
                    .createNativeQuery("select * from job where id = any(:ids)", JobRow.class)
                    .setParameter("ids", chunk)
                    .list()));
    return rows;
  }

  /** Replaces the rows with {@code existingIds} by {@code rows}, which may include new jobs. */
  public static void replaceRows(
      StatelessSession session,
      List<UUID> existingIds,
      List<JobRow> rows,
      PartitionCounts partitionCounts) {
    // A state change moves the row's index entry anyway, so delete and insert costs no more than an
    // update.
    forEachChunk(
        existingIds,
        ids ->
            session
                .createNativeMutationQuery("delete from job where id = any(:ids)")
                .setParameter("ids", ids)
                .executeUpdate());
    List<@Nullable Object[]> values = new ArrayList<>(rows.size());
    for (JobRow row : rows) {
      values.add(row.toColumnValues(partitionCounts.getPartitionId(row)));
    }
    BatchSql.insert(session, "job", JobRow.COLUMNS, values);
  }

  static void forEachChunk(List<UUID> ids, Consumer<UUID[]> action) {
    for (int offset = 0; offset < ids.size(); offset += CHUNK_SIZE) {
      action.accept(
          ids.subList(offset, Math.min(ids.size(), offset + CHUNK_SIZE)).toArray(UUID[]::new));
    }
  }
}
