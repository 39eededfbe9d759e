package io.waybill;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a queue or subscription.
 *
 * @param topic set for a subscription
 * @param address the address that a JMS or STOMP client consumes from
 * @param pausedBecause who or what paused it; null if it is not paused
 * @param counts the number of jobs in each state
 * @param oldestWaiting when the job that has waited longest was submitted
 * @param workers the deployed methods that serve it, as {@code action (Bean.method)}
 * @param actionsWithoutWorker actions that have waiting jobs and no worker
 */
public record QueueRecord(
    String name,
    @Nullable String topic,
    String address,
    QueueSettings settings,
    @Nullable String pausedBecause,
    Map<JobState, Long> counts,
    @Nullable Instant oldestWaiting,
    List<String> workers,
    List<String> actionsWithoutWorker)
    implements Serializable {

  /** Whether the queue is paused, so that no job starts. */
  public boolean paused() {
    return pausedBecause != null;
  }

  /** The number of unfinished jobs; for a subscription, its consumer lag. */
  public long lag() {
    return counts.entrySet().stream()
        .filter(count -> !count.getKey().isFinished())
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}
