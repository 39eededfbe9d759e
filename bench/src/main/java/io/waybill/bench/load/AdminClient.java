package io.waybill.bench.load;

/** One interface through which an operator works with the history. */
public interface AdminClient {
  /** Finds the one job that has this value in its property {@code order}. */
  void searchJob(String order) throws Exception;

  /** Reads the record of each of the queue's jobs. */
  void exportJobs(String queue, int jobCount) throws Exception;

  /** Previews and confirms a retry of the queue's failures. */
  void retryFailures(String queue) throws Exception;
}
