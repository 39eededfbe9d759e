package io.waybill.server.job.hold;

import io.waybill.server.history.wakeup.HoldWakeups;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Reads the {@link HoldWakeups}, oldest first, with the held jobs that they concern. */
@ApplicationScoped
class WakeupRepository {
  private static final int CHUNK_SIZE = HoldRepository.CHUNK_SIZE;

  // No job has the nil UUID, which both databases order first.
  private static final UUID BEFORE_FIRST_ID = new UUID(0, 0);

  private static final String DEPENDENTS_PAGE_QUERY =
      """
      select job_id from job_dependency where dependency_id = ? and job_id > ?
      order by dependency_id, job_id fetch first ? rows only
      """;

  record Wakeup(long createdAt, UUID dependencyId, @Nullable UUID lastJobId) {}

  /**
   * @param continuation replaces the last of {@code wakeups} if that may have more dependents. It
   *     is queued last, so that a job with many dependents does not delay the dependents of others
   */
  record WakeupChunk(List<Wakeup> wakeups, List<UUID> jobIds, @Nullable Wakeup continuation) {}

  @Inject Database database;

  boolean hasWakeups() {
    return !database.read(session -> readWakeups(session, 1)).isEmpty();
  }

  WakeupChunk readChunk() {
    return database.read(session -> {
      List<Wakeup> wakeups = readWakeups(session, CHUNK_SIZE);
      if (!wakeups.isEmpty() && wakeups.stream().allMatch(wakeup -> wakeup.lastJobId == null)) {
        List<UUID> jobIds =
            selectIds(
                session,
                "select job_id from job_dependency where dependency_id = any(?) order by dependency_id, job_id fetch first ? rows only",
                wakeups.stream().map(Wakeup::dependencyId).toArray(UUID[]::new),
                CHUNK_SIZE + 1);
        if (jobIds.size() <= CHUNK_SIZE) {
          return new WakeupChunk(wakeups, jobIds, null);
        }
      }
      return readByWakeup(session, wakeups);
    });
  }

  private static WakeupChunk readByWakeup(StatelessSession session, List<Wakeup> wakeups) {
    List<UUID> jobIds = new ArrayList<>();
    for (int index = 0; index < wakeups.size(); index++) {
      Wakeup wakeup = wakeups.get(index);
      jobIds.addAll(
          selectIds(
              session,
              DEPENDENTS_PAGE_QUERY,
              wakeup.dependencyId,
              Objects.requireNonNullElse(wakeup.lastJobId, BEFORE_FIRST_ID),
              CHUNK_SIZE - jobIds.size()));
      if (jobIds.size() == CHUNK_SIZE) {
        return new WakeupChunk(
            wakeups.subList(0, index + 1),
            jobIds,
            new Wakeup(HybridClock.nextTimestamp(), wakeup.dependencyId, jobIds.getLast()));
      }
    }
    return new WakeupChunk(wakeups, jobIds, null);
  }

  private static List<UUID> selectIds(StatelessSession session, String sql, Object... parameters) {
    return SqlQueries.selectRows(session, sql, row -> row.getObject(1, UUID.class), parameters);
  }

  private static List<Wakeup> readWakeups(StatelessSession session, int limit) {
    return SqlQueries.selectRows(
        session,
        "select * from hold_wakeup order by created_at, dependency_id fetch first ? rows only",
        row ->
            new Wakeup(
                row.getLong("created_at"),
                row.getObject("dependency_id", UUID.class),
                row.getObject("last_job_id", UUID.class)),
        limit);
  }

  static void completeChunk(StatelessSession session, WakeupChunk chunk) {
    BatchSql.delete(
        session,
        "hold_wakeup",
        "created_at,dependency_id",
        chunk.wakeups.stream()
            .map(wakeup -> new @Nullable Object[] {wakeup.createdAt, wakeup.dependencyId})
            .toList());
    Wakeup next = chunk.continuation;
    if (next != null) {
      BatchSql.insert(
          session,
          "hold_wakeup",
          "created_at,dependency_id,last_job_id",
          List.<@Nullable Object[]>of(
              new @Nullable Object[] {next.createdAt, next.dependencyId, next.lastJobId}));
    }
  }
}
