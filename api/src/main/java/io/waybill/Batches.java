package io.waybill;

import java.util.List;

/** Manages batch queues. Injectable and remote, like {@link Waybill}. */
public interface Batches {
  /** Every batch queue, sorted by name. */
  List<BatchQueueRecord> list();

  /** The number of the queue's jobs that are due and not yet in a batch. */
  long collected(String queue);

  /**
   * Releases them now, and returns the ids of the batches: one for each action, or more if the
   * queue's batch size demands it. Refused inside a transaction.
   */
  List<JobId> release(String queue);
}
