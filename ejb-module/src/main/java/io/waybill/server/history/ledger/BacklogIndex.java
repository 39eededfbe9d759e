package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.wire.event.LedgerEvent;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Knows which queues and jobs have events in the backlog, and up to which position. A position is a
 * message's ordinal, from 1. Not thread-safe.
 */
final class BacklogIndex {
  private final JobIdFilter jobIds = new JobIdFilter();
  private final Map<String, Long> lastPositions = new HashMap<>();
  private final Map<String, Long> jobCounts = new HashMap<>();
  private long appendedPosition;
  private long writtenPosition;

  /** The first {@code inheritedCount} positions are those that a previous writer left. */
  BacklogIndex(long inheritedCount) {
    appendedPosition = inheritedCount;
  }

  void appendMessage(Map<JobId, List<LedgerEvent>> message) {
    appendedPosition++;
    addInheritedMessage(message);
  }

  /** Indexes the message at the last position, which is an upper bound on its own. */
  void addInheritedMessage(Map<JobId, List<LedgerEvent>> message) {
    message.forEach((id, events) -> {
      String queue = LedgerMessage.getQueue(events);
      jobIds.addId(id, appendedPosition);
      lastPositions.put(queue, appendedPosition);
      jobCounts.merge(queue, 1L, Long::sum);
    });
  }

  /** Records that the oldest message is written. */
  void removeMessage(Map<JobId, List<LedgerEvent>> message) {
    for (List<LedgerEvent> events : message.values()) {
      jobCounts.computeIfPresent(
          LedgerMessage.getQueue(events), (_, count) -> count > 1 ? count - 1 : null);
    }
    writtenPosition++;
    jobIds.removeThrough(writtenPosition);
    if (isEmpty()) {
      clear();
    }
  }

  /** Records that every message is written. */
  void clear() {
    writtenPosition = appendedPosition;
    jobIds.removeThrough(writtenPosition);
    lastPositions.clear();
    jobCounts.clear();
  }

  /** Returns a position that no event in {@code scope} is after. */
  long findLastPosition(FlushScope scope) {
    return switch (scope) {
      case FlushScope.All _ -> appendedPosition;
      case FlushScope.OfJob(JobId id) -> jobIds.findPosition(id);
      case FlushScope.OfQueues(Set<String> names) ->
          lastPositions.entrySet().stream()
              .filter(entry -> names.stream().anyMatch(entry.getKey()::equalsIgnoreCase))
              .mapToLong(Map.Entry::getValue)
              .max()
              .orElse(0);
    };
  }

  boolean isWritten(long position) {
    return position <= writtenPosition;
  }

  boolean isEmpty() {
    return isWritten(appendedPosition);
  }

  /** The rows that remain to be written, for each queue that has any. */
  Map<String, Long> getJobCounts() {
    return Collections.unmodifiableMap(jobCounts);
  }
}
