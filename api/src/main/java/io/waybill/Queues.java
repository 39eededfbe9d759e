package io.waybill;

import java.util.List;
import java.util.Map;

/**
 * Manages the queues, topics and subscriptions. A subscription is a queue named {@code NAME@TOPIC}.
 * Injectable and remote, like {@link Waybill}. The methods that change something are refused inside
 * a transaction.
 */
public interface Queues {
  /** Creates the queue, or changes the named settings and keeps the others; see {@link Setting}. */
  QueueRecord put(String name, Map<String, String> settings);

  /** The queue with its counts. */
  QueueRecord get(String name);

  /** All queues and subscriptions, sorted by name. */
  List<QueueRecord> list();

  /** Lets running jobs finish and starts no others. */
  QueueRecord pause(String name);

  /** Resumes a queue that an operator or the circuit breaker paused. */
  QueueRecord resume(String name);

  /**
   * Removes the queue and cancels its unfinished jobs. Its retention settings go on applying to its
   * history.
   */
  void delete(String name);

  /** Creates the topic if it is missing. */
  void putTopic(String name);

  /** All topics' names. */
  List<String> topics();

  /** Removes the topic and its subscriptions. */
  void deleteTopic(String name);
}
