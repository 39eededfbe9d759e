package io.waybill.broker.scheduler;

import io.waybill.broker.hold.QueuedJob;

/** A worker's dispatcher or a pulling client, as the scheduler sees it. */
public interface JobConsumer {
  JobFilter getFilter();

  /** Whether the consumer is a dispatcher, which claims a never-repeat start in the database. */
  boolean isWorker();

  /** False if the consumer certainly accepts no job now. */
  boolean hasCredit();

  /** Returns whether the consumer took the job, which is in memory. */
  boolean offerJob(QueuedJob job);
}
