package io.waybill.server.job.bulk;

import io.waybill.BulkOperation.State;
import io.waybill.JobId;
import io.waybill.server.job.bulk.BulkItem.Stage;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.Tuple;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Reads and writes bulk operations and their items. Each write is one transaction. */
@ApplicationScoped
class BulkOperationRepository {
  @Inject Database database;

  Optional<OperationRow> findOperation(UUID id) {
    return database.read(session -> Optional.ofNullable(session.get(OperationRow.class, id)));
  }

  /** Returns the operations that are not previews, newest first. */
  List<OperationRow> findRecent(int limit) {
    return database.read(session ->
        session
            .createSelectionQuery(
                "select o from OperationRow o where o.state <> :preview order by o.createdAt desc",
                OperationRow.class)
            .setParameter("preview", State.PREVIEW)
            .setMaxResults(limit)
            .list());
  }

  /** Returns the operations that are running or have TAKEN items, oldest first. */
  List<OperationRow> findActive() {
    return database.read(session ->
        session
            .createSelectionQuery(
                "select o from OperationRow o where o.state = :running or o.openJobs > 0 order by o.createdAt",
                OperationRow.class)
            .setParameter("running", State.RUNNING)
            .list());
  }

  /** Returns the first {@code limit} items in {@code stage}, by index. */
  List<BulkItem> findItems(OperationRow operation, Stage stage, int limit) {
    String sql =
        """
        select place, job_id, run from bulk_item where operation = :operation and taken = :taken
        order by operation, taken, place
        """;
    return database
        .read(session ->
            session
                .createNativeQuery(sql, Tuple.class)
                .addScalar("place", Integer.class)
                .addScalar("job_id", UUID.class)
                .addScalar("run", Integer.class)
                .setParameter("operation", operation.id)
                .setParameter("taken", toColumnValue(stage))
                .setMaxResults(limit)
                .list())
        .stream()
        .map(row ->
            new BulkItem(
                row.get("place", Integer.class),
                new JobId(row.get("job_id", UUID.class)),
                row.get("run", Integer.class)))
        .toList();
  }

  void insertOperation(OperationRow operation, List<BulkItem> pendingItems) {
    database.runInTransaction(session -> {
      session.insert(operation);
      insertItems(session, operation, Stage.PENDING, pendingItems);
    });
  }

  /** Updates {@code operation}, and deletes its PENDING items if it is stopped. */
  void updateOperation(OperationRow operation) {
    database.runInTransaction(session -> {
      session.update(operation);
      if (operation.state == State.STOPPED) {
        deletePendingItems(session, operation);
      }
    });
  }

  /** Updates {@code operation}, deletes {@code skipped}, and marks {@code taken} as TAKEN. */
  void takeItems(OperationRow operation, List<BulkItem> taken, List<BulkItem> skipped) {
    database.runInTransaction(session -> {
      deleteItems(session, operation, Stage.PENDING, skipped);
      deleteItems(session, operation, Stage.PENDING, taken);
      insertItems(session, operation, Stage.TAKEN, taken);
      session.update(operation);
    });
  }

  /** Updates {@code operation}, and deletes the given TAKEN items. */
  void closeItems(OperationRow operation, List<BulkItem> items) {
    database.runInTransaction(session -> {
      deleteItems(session, operation, Stage.TAKEN, items);
      session.update(operation);
    });
  }

  void deletePreviewsBefore(Instant cutoff) {
    database.runInTransaction(session -> {
      for (OperationRow preview :
          session
              .createSelectionQuery(
                  "select o from OperationRow o where o.state = :preview and o.createdAt < :time",
                  OperationRow.class)
              .setParameter("preview", State.PREVIEW)
              .setParameter("time", HybridClock.toMicros(cutoff))
              .list()) {
        deletePendingItems(session, preview);
        session.delete(preview);
      }
    });
  }

  private static void insertItems(
      StatelessSession session, OperationRow operation, Stage stage, List<BulkItem> items) {
    BatchSql.insert(
        session,
        "bulk_item",
        "operation,taken,place,job_id,run",
        items.stream()
            .map(item ->
                new @Nullable Object[] {
                  operation.id, toColumnValue(stage), item.index(), item.jobId().uuid(), item.run()
                })
            .toList());
  }

  private static void deleteItems(
      StatelessSession session, OperationRow operation, Stage stage, List<BulkItem> items) {
    BatchSql.delete(
        session,
        "bulk_item",
        "operation,taken,place",
        items.stream()
            .map(item ->
                new @Nullable Object[] {
                  operation.id, (long) toColumnValue(stage), (long) item.index()
                })
            .toList());
  }

  private static void deletePendingItems(StatelessSession session, OperationRow operation) {
    session
        .createNativeMutationQuery("delete from bulk_item where operation = :id and taken = 0")
        .setParameter("id", operation.id)
        .executeUpdate();
  }

  private static int toColumnValue(Stage stage) {
    return stage == Stage.TAKEN ? 1 : 0;
  }
}
