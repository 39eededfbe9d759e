package io.waybill.server.job.hold;

import io.waybill.JobId;
import io.waybill.server.job.hold.WakeupRepository.WakeupChunk;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HoldCondition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Reads and writes holds. A query returns at most {@link #CHUNK_SIZE} of them. */
@ApplicationScoped
public class HoldRepository {
  /** The number of holds that are read or released at once. */
  public static final int CHUNK_SIZE = 500;

  /** A hold to be stored. Its times are in epoch microseconds. */
  record NewHold(
      JobId jobId,
      long messageId,
      HoldCondition condition,
      String queue,
      String action,
      int run,
      long heldAt,
      long readyAt,
      int attempt,
      Headers headers) {}

  record QueueDeletion(String queue, long deletedAt) {}

  @Inject Database database;

  Optional<HoldRow> findHold(JobId id) {
    return database.read(session -> Optional.ofNullable(session.get(HoldRow.class, id.uuid())));
  }

  /** Returns the holds of {@code jobIds}, which may be more than one chunk. */
  List<HoldRow> findHolds(List<UUID> jobIds) {
    return jobIds.isEmpty() ? List.of() : database.read(session -> readHolds(session, jobIds));
  }

  private static List<HoldRow> readHolds(StatelessSession session, List<UUID> jobIds) {
    return session
        .createNativeQuery("select * from job_hold where job_id = any(:ids)", HoldRow.class)
        .setParameter("ids", jobIds.toArray(UUID[]::new))
        .list();
  }

  /** Returns the holds that are new, or that have reached a deadline. */
  List<HoldRow> findDue(long nowMicros) {
    return selectChunk("select * from job_hold where check_at <= ?1 order by check_at", nowMicros);
  }

  /** Returns the earliest time at which {@link #findDue} has a result, in epoch microseconds. */
  long findNextCheckTime() {
    String sql = "select check_at from job_hold order by check_at fetch first 1 rows only";
    return database
        .read(session -> SqlQueries.selectRows(session, sql, row -> row.getLong(1)))
        .stream()
        .findFirst()
        .orElse(HoldRow.NEVER);
  }

  /** Returns each deletion of a queue that is still recorded. */
  List<QueueDeletion> listQueueDeletions() {
    return database.read(session ->
        SqlQueries.selectRows(
            session,
            "select name, deleted_at from deleted_queue",
            row -> new QueueDeletion(row.getString("name"), row.getLong("deleted_at"))));
  }

  /** Returns the holds with a pending control request, except members of an active batch. */
  List<HoldRow> findWithControlRequest() {
    if (!database.read(session -> BatchSql.hasRows(session, "job_order"))) {
      return List.of();
    }
    return selectChunk(
        """
        select h.* from job_order o
        join job_hold h on h.job_id = o.job_id and h.queue = o.queue and h.run = o.run
        left join job b on b.id = h.waits_for
        where h.kind <> 'member' or b.state in ('failed', 'interrupted')
        """);
  }

  /** Returns the holds in {@code queue} that wait for other jobs. */
  List<HoldRow> findDependents(String queue) {
    return selectChunk("select * from job_hold where kind = 'after' and queue = ?1", queue);
  }

  /** Returns the holds in {@code queue} that wait to be assigned to a batch, in arrival order. */
  public List<HoldRow> findCollected(String queue) {
    return selectChunk(
        "select * from job_hold where kind = 'collected' and queue = ?1 order by held_at", queue);
  }

  /** Returns the members of a batch, in arrival order. */
  public List<HoldRow> findBatchMembers(JobId batchId, long heldAfter) {
    return selectChunk(
        """
        select * from job_hold where waits_for = ?1 and held_at > ?2 and kind = 'member'
        order by waits_for, held_at
        """,
        batchId.uuid(),
        heldAfter);
  }

  private List<HoldRow> selectChunk(String sql, Object... parameters) {
    return database.read(session -> {
      var query = session.createNativeQuery(sql, HoldRow.class).setMaxResults(CHUNK_SIZE);
      for (int i = 0; i < parameters.length; i++) {
        query.setParameter(i + 1, parameters[i]);
      }
      return query.list();
    });
  }

  void deleteHolds(List<HoldRow> holds) {
    database.runInTransaction(session -> deleteHolds(session, holds));
  }

  /** Deletes the holds, but not a newer hold of the same job. */
  private static void deleteHolds(StatelessSession session, List<HoldRow> holds) {
    BatchSql.delete(
        session,
        "job_hold",
        "job_id,message_id",
        holds.stream().map(hold -> new @Nullable Object[] {hold.jobId, hold.messageId}).toList());
  }

  /** Stores the result of one evaluation, including the new check times of {@code rescheduled}. */
  void saveEvaluation(List<HoldRow> ended, List<HoldRow> rescheduled, WakeupChunk wakeups) {
    database.runInTransaction(session -> {
      deleteHolds(session, ended);
      BatchSql.execute(
          session,
          "update job_hold set check_at = ? where job_id = ? and message_id = ?",
          rescheduled.stream()
              .map(hold -> new @Nullable Object[] {hold.checkAt, hold.jobId, hold.messageId})
              .toList());
      WakeupRepository.completeChunk(session, wakeups);
    });
  }

  /**
   * Stores holds for distinct jobs. A job's stored hold is kept if it has the same message id, and
   * replaced otherwise.
   */
  void saveHolds(List<NewHold> holds) {
    database.runInTransaction(session -> {
      Map<JobId, Long> storedMessageIds = new HashMap<>();
      readHolds(session, holds.stream().map(hold -> hold.jobId.uuid()).toList())
          .forEach(hold -> storedMessageIds.put(hold.toJobId(), hold.messageId));
      List<NewHold> changedHolds =
          holds.stream()
              .filter(
                  hold -> !Long.valueOf(hold.messageId).equals(storedMessageIds.get(hold.jobId)))
              .toList();
      BatchSql.execute(
          session,
          "delete from job_hold where job_id = ?",
          changedHolds.stream()
              .filter(hold -> storedMessageIds.containsKey(hold.jobId))
              .map(hold -> new @Nullable Object[] {hold.jobId.uuid()})
              .toList());
      insertHolds(session, changedHolds);
    });
  }

  private static void insertHolds(StatelessSession session, List<NewHold> holds) {
    BatchSql.insert(
        session,
        "job_hold",
        "job_id,message_id,kind,queue,action,run,held_at,ready_at,expires_at,check_at,attempt,headers",
        holds.stream().map(HoldRepository::toColumnValues).toList());
    BatchSql.insert(
        session,
        "job_dependency",
        "job_id,dependency_id",
        holds.stream()
            .flatMap(hold ->
                hold.condition.getWatchedIds().stream()
                    .map(id -> new @Nullable Object[] {hold.jobId.uuid(), id.uuid()}))
            .toList());
  }

  private static @Nullable Object[] toColumnValues(NewHold hold) {
    boolean isBatchItem = hold.condition instanceof HoldCondition.Batch;
    long expiresAt = hold.headers.expiresAt() * 1000;
    long expiryCheckAt = expiresAt == 0 ? HoldRow.NEVER : expiresAt;
    return new @Nullable Object[] {
      hold.jobId.uuid(),
      hold.messageId,
      isBatchItem ? HoldRow.KIND_COLLECTED : HoldRow.KIND_AFTER,
      hold.queue,
      hold.action,
      hold.run,
      hold.heldAt,
      hold.readyAt,
      expiresAt,
      isBatchItem ? expiryCheckAt : hold.heldAt,
      hold.attempt,
      hold.headers.equals(Headers.NONE) ? null : hold.headers.encode()
    };
  }
}
