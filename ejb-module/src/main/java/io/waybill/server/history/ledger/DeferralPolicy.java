package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.wire.event.LedgerEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the jobs whose events go to the backlog when there are more than one batch can take. */
final class DeferralPolicy {
  /** Queues without deferred events get this many rows of each batch, however slow the database. */
  private static final int RESERVED_ROWS = 200;

  private DeferralPolicy() {}

  /**
   * Removes from {@code batch} and returns the jobs of the queues that do not fit in {@code
   * rowLimit}. Queues without deferred events have precedence, and then those with fewer jobs.
   */
  static Map<JobId, List<LedgerEvent>> removeExcess(
      Map<JobId, List<LedgerEvent>> batch, int rowLimit, Set<String> backloggedQueues) {
    Map<JobId, List<LedgerEvent>> excess = new LinkedHashMap<>();
    if (batch.size() <= rowLimit) {
      return excess;
    }
    Map<String, Integer> jobCounts = new HashMap<>();
    batch
        .values()
        .forEach(events -> jobCounts.merge(LedgerMessage.getQueue(events), 1, Integer::sum));
    List<Map.Entry<String, Integer>> queues = new ArrayList<>(jobCounts.entrySet());
    queues.sort(
        Comparator.comparing(
                (Map.Entry<String, Integer> queue) -> backloggedQueues.contains(queue.getKey()))
            .thenComparing(Map.Entry.comparingByValue()));
    Set<String> excessQueues = new HashSet<>();
    int rowCount = 0;
    for (Map.Entry<String, Integer> queue : queues) {
      int limit =
          backloggedQueues.contains(queue.getKey()) ? rowLimit : Math.max(rowLimit, RESERVED_ROWS);
      if (rowCount + queue.getValue() <= limit) {
        rowCount += queue.getValue();
      } else {
        excessQueues.add(queue.getKey());
      }
    }
    batch.forEach((id, events) -> {
      if (excessQueues.contains(LedgerMessage.getQueue(events)) && isDeferrable(events)) {
        excess.put(id, events);
      }
    });
    excess.keySet().forEach(batch::remove);
    return excess;
  }

  /**
   * An operator's requeue, which has a log line and no attempt, is never deferred: a move changes
   * the counts of a queue that its event does not name.
   */
  static boolean isDeferrable(List<LedgerEvent> events) {
    return events.stream()
        .noneMatch(event ->
            event instanceof LedgerEvent.Changed changed
                && changed.attempt() == null
                && !changed.state().isFinished()
                && changed.state() != JobState.RUNNING
                && !changed.details().log().isEmpty());
  }
}
