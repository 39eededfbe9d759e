package io.waybill.server.job.group;

import io.waybill.BulkOperation.Kind;
import io.waybill.JobId;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Stores the operation that is in progress on each job group. */
@ApplicationScoped
class GroupOperationRepository {
  /**
   * @param kind {@code CANCEL} or {@code RETRY}
   * @param requestedAt in epoch microseconds
   * @param cursor the position in the search for members; null at its start
   */
  record GroupOperation(
      JobId groupId, Kind kind, String operator, long requestedAt, @Nullable String cursor) {
    GroupOperation withCursor(@Nullable String newCursor) {
      return new GroupOperation(groupId, kind, operator, requestedAt, newCursor);
    }
  }

  @Inject Database database;

  List<GroupOperation> listOperations() {
    return database.read(session ->
        SqlQueries.selectRows(
            session,
            "select * from job_group_operation order by requested_at",
            row ->
                new GroupOperation(
                    new JobId(row.getObject("group_id", UUID.class)),
                    Kind.valueOf(row.getString("kind")),
                    row.getString("operator"),
                    row.getLong("requested_at"),
                    row.getString("search_cursor"))));
  }

  /** Replaces the group's operation. */
  void saveOperation(GroupOperation operation) {
    @Nullable Object[] values = {
      operation.groupId.uuid(),
      operation.kind.name(),
      operation.operator,
      operation.requestedAt,
      operation.cursor
    };
    database.runInTransaction(session -> {
      deleteOperation(session, operation.groupId);
      BatchSql.insert(
          session,
          "job_group_operation",
          "group_id,kind,operator,requested_at,search_cursor",
          List.<@Nullable Object[]>of(values));
    });
  }

  void deleteOperation(JobId groupId) {
    database.runInTransaction(session -> deleteOperation(session, groupId));
  }

  private static void deleteOperation(StatelessSession session, JobId groupId) {
    BatchSql.executeForIds(
        session,
        "delete from job_group_operation where group_id = any(?)",
        List.of(groupId.uuid()));
  }
}
