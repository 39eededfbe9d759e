package io.waybill.server.history.store;

import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobIdGenerator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Stores the events that cannot be written to the history, so that they do not block the ledger.
 */
@ApplicationScoped
public class ParkedEventRepository {
  private static final int MAX_ERROR_LENGTH = 2000;

  /** A parked event without its content. {@code parkedAt} is in epoch microseconds. */
  public record Summary(UUID id, long parkedAt, String error) {}

  @Inject Database database;

  public void parkEvent(byte[] event, RuntimeException error) {
    @Nullable Object[] row = {
      JobIdGenerator.nextId().uuid(),
      HybridClock.nextTimestamp(),
      BatchSql.sanitize(error.toString()),
      event
    };
    database.runInTransaction(session ->
        BatchSql.insert(
            session, "parked_event", "id,parked_at,error,event", List.<@Nullable Object[]>of(row)));
  }

  /** Returns the oldest events, with their errors truncated. */
  public List<Summary> listSummaries(int limit) {
    return database.read(session ->
        SqlQueries.selectRows(
            session,
            "select id, parked_at, left(error, ?) from parked_event order by id limit ?",
            row -> new Summary(row.getObject(1, UUID.class), row.getLong(2), row.getString(3)),
            MAX_ERROR_LENGTH,
            limit));
  }

  /** Returns the ids of the oldest events. */
  public List<UUID> listIds(int limit) {
    return database.read(session ->
        SqlQueries.selectRows(
            session,
            "select id from parked_event order by id limit ?",
            row -> row.getObject(1, UUID.class),
            limit));
  }

  public Optional<byte[]> findFrame(UUID id) {
    return database.read(session ->
        SqlQueries.selectRows(
                session, "select event from parked_event where id = ?", row -> row.getBytes(1), id)
            .stream()
            .findFirst());
  }

  /** Returns how many of the events existed. */
  public int deleteEvents(List<UUID> ids) {
    return database.callInTransaction(session ->
        ids.stream()
            .mapToInt(id ->
                session
                    .createNativeMutationQuery("delete from parked_event where id = :id")
                    .setParameter("id", id)
                    .executeUpdate())
            .sum());
  }

  public long countParkedEvents() {
    return database.read(session ->
        session
            .createNativeQuery("select count(*) from parked_event", Long.class)
            .getSingleResult());
  }
}
