package io.waybill.campaign.load;

/** One pulling consumer's client. It connects lazily, and is used by one thread. */
interface PullClient extends AutoCloseable {
  /** Processes one job. */
  interface JobHandler {
    /** Returns false to fail the attempt. */
    boolean handleJob(String body) throws InterruptedException;
  }

  /**
   * Waits briefly for a job, passes it to {@code handler}, and completes or fails it. Returns false
   * if a fault interrupted a call.
   */
  boolean pullJob(JobHandler handler) throws InterruptedException;

  @Override
  default void close() {}
}
