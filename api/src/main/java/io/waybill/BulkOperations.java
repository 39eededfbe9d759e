package io.waybill;

import java.util.List;
import java.util.UUID;

/**
 * Acts on many jobs at once: preview, then confirm. An operation runs on the server and survives a
 * restart. Injectable and remote, like {@link Waybill}. The methods that change something are
 * refused inside a transaction.
 */
public interface BulkOperations {
  /** The unresolved failures, grouped by cause, most frequent first. */
  List<Cause> causes();

  /** Takes a snapshot of the set of jobs, and changes none of them. */
  BulkOperation preview(BulkRequest request);

  /**
   * Starts a previewed operation. A second call has no effect.
   *
   * @param tryFirst for a retry, the number of jobs to retry before it waits for {@link #release};
   *     0 for no trial run
   * @param perSecond the maximum number of jobs to process per second; 0 for no limit
   */
  BulkOperation confirm(UUID id, int tryFirst, int perSecond);

  /** Resumes a held operation, or changes the rate of a running one. */
  BulkOperation release(UUID id, int perSecond);

  /** Stops the operation permanently, and leaves the remaining jobs unchanged. */
  BulkOperation stop(UUID id);

  /** The operation's current state. */
  BulkOperation get(UUID id);

  /** The 100 newest confirmed operations. */
  List<BulkOperation> list();
}
