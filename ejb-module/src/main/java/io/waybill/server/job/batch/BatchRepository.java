package io.waybill.server.job.batch;

import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.Tuple;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Reads and writes batches, their membership, and the outcomes of their items. */
@ApplicationScoped
class BatchRepository {
  private static final String IN_GROUP_CONDITION =
      " kind = 'collected' and queue = :queue and action = :action and ready_at <= :now ";

  @Inject Database database;

  List<PendingGroup> findPendingGroups(long nowMicros) {
    String sql =
        """
        select queue, action, count(*) as job_count, min(ready_at) as oldest_ready_at from job_hold
        where kind = 'collected' and ready_at <= :now group by queue, action order by queue, action
        """;
    return database
        .read(session ->
            session.createNativeQuery(sql, Tuple.class).setParameter("now", nowMicros).list())
        .stream()
        .map(row ->
            new PendingGroup(
                row.get("queue", String.class),
                row.get("action", String.class),
                row.get("job_count", Long.class),
                HybridClock.toInstant(row.get("oldest_ready_at", Long.class))))
        .toList();
  }

  /** Returns when the next collected job becomes due after {@code afterMicros}. */
  Optional<Instant> findNextReadyTime(long afterMicros) {
    String sql = "select min(ready_at) from job_hold where kind = 'collected' and ready_at > ?1";
    return database
        .read(session ->
            session
                .createNativeQuery(sql, Long.class)
                .setParameter(1, afterMicros)
                .uniqueResultOptional())
        .map(HybridClock::toInstant);
  }

  Optional<BatchRow> findBatch(JobId id) {
    return database.read(session -> Optional.ofNullable(session.get(BatchRow.class, id.uuid())));
  }

  /** Returns the batches whose job has finished, or is not in the history. */
  List<BatchRow> findUnfinalized() {
    String sql =
        """
        select b.* from batch b left join job j on j.id = b.id
        where j.id is null or j.state in ('succeeded', 'cancelled', 'failed', 'interrupted') order by b.id
        """;
    return database.read(session -> session.createNativeQuery(sql, BatchRow.class).list());
  }

  /**
   * Assigns up to {@code maxItems} of the oldest due jobs to {@code batch}, and sets its item
   * count. An empty batch is not stored.
   */
  void insertWithMembers(BatchRow batch, int maxItems, long nowMicros) {
    database.runInTransaction(session -> {
      long lastHeldAt =
          session
              .createNativeQuery(
                  "select coalesce(max(held_at), 0) from (select held_at from job_hold where"
                      + IN_GROUP_CONDITION
                      + "order by kind, queue, action, held_at fetch first :maxItems rows only) oldest",
                  Long.class)
              .setParameter("queue", batch.queue)
              .setParameter("action", batch.action)
              .setParameter("now", nowMicros)
              .setParameter("maxItems", maxItems)
              .getSingleResult();
      batch.items =
          session
              .createNativeMutationQuery(
                  "update job_hold set kind = 'member', waits_for = :batch where"
                      + IN_GROUP_CONDITION
                      + "and held_at <= :last")
              .setParameter("batch", batch.id)
              .setParameter("queue", batch.queue)
              .setParameter("action", batch.action)
              .setParameter("now", nowMicros)
              .setParameter("last", lastHeldAt)
              .executeUpdate();
      if (batch.items > 0) {
        session.insert(batch);
      }
    });
  }

  /** Updates {@code batch}, and deletes its item outcomes. */
  void updateAndClearOutcomes(BatchRow batch) {
    database.runInTransaction(session -> {
      deleteOutcomes(session, batch);
      session.update(batch);
    });
  }

  /** Updates {@code batch}, and adds to its item outcomes. */
  void updateAndAddOutcomes(BatchRow batch, List<EncodedOutcome> outcomes) {
    database.runInTransaction(session -> {
      BatchSql.insert(
          session,
          "batch_outcome",
          "batch_id,job_id,event",
          outcomes.stream()
              .map(outcome ->
                  new @Nullable Object[] {batch.id, outcome.jobId().uuid(), outcome.bytes()})
              .toList());
      session.update(batch);
    });
  }

  Map<JobId, Outcome> findOutcomes(BatchRow batch, List<JobId> itemIds) {
    String sql =
        "select job_id, event from batch_outcome where job_id = any(:ids) and batch_id = :batch";
    Map<JobId, Outcome> outcomes = new HashMap<>();
    database
        .read(session ->
            session
                .createNativeQuery(sql, Tuple.class)
                .addScalar("job_id", UUID.class)
                .addScalar("event", byte[].class)
                .setParameter("batch", batch.id)
                .setParameter("ids", itemIds.stream().map(JobId::uuid).toArray(UUID[]::new))
                .list())
        .forEach(row -> {
          var id = new JobId(row.get("job_id", UUID.class));
          outcomes.put(id, new EncodedOutcome(id, row.get("event", byte[].class)).decode());
        });
    return outcomes;
  }

  void deleteBatch(BatchRow batch) {
    database.runInTransaction(session -> {
      deleteOutcomes(session, batch);
      session.delete(batch);
    });
  }

  private static void deleteOutcomes(StatelessSession session, BatchRow batch) {
    session
        .createNativeMutationQuery("delete from batch_outcome where batch_id = :batch")
        .setParameter("batch", batch.id)
        .executeUpdate();
  }
}
