package io.waybill.server.history.statistics;

import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.PartitionCounts;
import io.waybill.server.persistence.Database;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.UUID;

/**
 * Measures how long jobs have been eligible to start. Delays, and waits for a batch or another job,
 * are excluded.
 */
@ApplicationScoped
public class WaitTimeQuery {
  private static final String OLDEST_JOBS_QUERY =
      """
      select id from (
        select id from job where lane = :lane order by lane, submitted_at fetch first 200 rows only
      ) oldest where not exists (select 1 from job_hold h where h.job_id = oldest.id)
      """;

  @Inject Database database;
  @Inject TimeSource clock;

  /** Returns the longest wait among the oldest jobs of a WAITING partition. */
  public Duration getLongestWait(PartitionCounts.Partition partition) {
    long now = HybridClock.toMicros(clock.instant());
    long eligibleSince =
        database
            .read(session ->
                JobRepository.readRows(
                    session,
                    session
                        .createNativeQuery(OLDEST_JOBS_QUERY, UUID.class)
                        .setParameter("lane", partition.id())
                        .list()))
            .stream()
            .mapToLong(row ->
                Math.max(
                    Math.max(row.getSubmittedAt(), row.getChangedAt()),
                    row.getAttemptLog().details().dueAt() * 1000))
            .reduce(now, Math::min);
    return Duration.ofMillis((now - eligibleSince) / 1000);
  }
}
