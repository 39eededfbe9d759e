package io.waybill.server.job.control;

import io.waybill.internal.policy.ControlRequest;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and writes control requests. A job has at most one. */
@ApplicationScoped
class ControlRequestRepository {
  @Inject Database database;

  Set<ControlRequest> findAll() {
    return database
        .read(session ->
            session
                .createSelectionQuery("select r from ControlRequestRow r", ControlRequestRow.class)
                .list())
        .stream()
        .map(ControlRequestRow::toControlRequest)
        .collect(Collectors.toSet());
  }

  /** Stores each request in place of its job's earlier one. Callers must not run concurrently. */
  void saveRequests(List<ControlRequest> requests) {
    database.runInTransaction(session ->
        BatchSql.updateOrInsert(
            session,
            "update job_order set queue = ?, run = ?, move_to = ?, operator = ? where job_id = ?",
            "insert into job_order (queue, run, move_to, operator, job_id) values (?,?,?,?,?)",
            requests.stream().map(ControlRequestRepository::toColumnValues).toList()));
  }

  private static @Nullable Object[] toColumnValues(ControlRequest request) {
    return new @Nullable Object[] {
      request.queue(), request.run(), request.moveTo(), request.operator(), request.id().uuid()
    };
  }

  void deleteRequests(List<ControlRequest> requests) {
    database.runInTransaction(session ->
        BatchSql.execute(
            session,
            "delete from job_order where job_id = ?",
            requests.stream()
                .map(request -> new @Nullable Object[] {request.id().uuid()})
                .toList()));
  }
}
