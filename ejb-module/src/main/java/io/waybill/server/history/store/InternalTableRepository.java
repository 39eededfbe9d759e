package io.waybill.server.history.store;

import io.waybill.server.persistence.Database;
import io.waybill.wire.message.HybridClock;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;

/** Deletes rows older than a cutoff from the internal tables. */
@ApplicationScoped
public class InternalTableRepository {
  /** Deletes only the oldest hour, to keep the transaction short. */
  private static final String DELETE_OLD_ACTIVITY =
      """
      delete from activity_count where epoch_minute < :before
        and epoch_minute < (select min(epoch_minute) + 60 from activity_count)
      """;

  private static final String DELETE_OBSOLETE_PINS =
      """
      delete from job_pin p where p.pinned_at < :before
        or not exists (select 1 from job j where j.id = p.job_id and j.run = p.run)
      """;

  private static final String DELETE_OLD_OPERATIONS =
      """
      delete from bulk_operation where state in ('DONE', 'STOPPED') and open_jobs = 0
        and created_at < :before
        and id not in (select id from bulk_operation order by created_at desc fetch first 1000 rows only)
      """;

  /** Deletes a bounded number of rows, to keep the transaction short. */
  private static final String DELETE_OLD_AUDIT_ENTRIES =
      """
      delete from audit_entry where id in
        (select id from audit_entry where moment < :before fetch first 5000 rows only)
      """;

  private static final String DELETE_UNUSED_QUEUE_RECORDS =
      """
      delete from deleted_queue where deleted_at < :before
        and name not in (select queue from lane_count where jobs > 0)
      """;

  @Inject Database database;

  /** Returns the number of rows deleted; more may remain unless it is 0. */
  public int deleteActivityCounts(Instant cutoff) {
    return deleteBefore(DELETE_OLD_ACTIVITY, cutoff.getEpochSecond() / 60);
  }

  /** Returns the number of rows deleted; more may remain unless it is 0. */
  public int deleteAuditEntries(Instant cutoff) {
    return deleteBefore(DELETE_OLD_AUDIT_ENTRIES, HybridClock.toMicros(cutoff));
  }

  /** Also deletes newer pins whose job was deleted or has started its next run. */
  public void deleteObsoletePins(Instant cutoff) {
    deleteBefore(DELETE_OBSOLETE_PINS, HybridClock.toMicros(cutoff));
  }

  public void deleteFinishedOperations(Instant cutoff) {
    deleteBefore(DELETE_OLD_OPERATIONS, HybridClock.toMicros(cutoff));
  }

  /** Deletes the records of deleted queues that have no job left in the history. */
  public void deleteUnusedQueueRecords(Instant cutoff) {
    deleteBefore(DELETE_UNUSED_QUEUE_RECORDS, HybridClock.toMicros(cutoff));
  }

  private int deleteBefore(String sql, long before) {
    return database.callInCleanupTransaction(session ->
        session.createNativeMutationQuery(sql).setParameter("before", before).executeUpdate());
  }
}
