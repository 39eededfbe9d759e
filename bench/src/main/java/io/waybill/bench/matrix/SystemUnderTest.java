package io.waybill.bench.matrix;

import io.waybill.bench.load.ProtocolClient;

/** A system whose queues a {@link ProtocolClient} can use. Each round gets new queues. */
public interface SystemUnderTest {
  /** Creates a queue whose worker counts its jobs, and replies to requests with their own body. */
  String createWorkerQueue() throws Exception;

  /** Creates a topic with one subscription, which such a worker serves. */
  String createTopic() throws Exception;

  /** Returns the queue name of that subscription. */
  static String getSubscriptionName(String topic) {
    return "idle-0@" + topic;
  }

  /** Creates a queue with {@code jobCount} waiting jobs. */
  String createFilledQueue(int jobCount, int bodyBytes) throws Exception;

  /**
   * Returns when the worker has processed exactly {@code jobCount} jobs, and the system has stored
   * that.
   */
  void awaitProcessed(String queue, int jobCount) throws Exception;

  /** Returns when the system has stored that exactly {@code jobCount} jobs have succeeded. */
  void awaitSucceeded(String queue, int jobCount) throws Exception;
}
