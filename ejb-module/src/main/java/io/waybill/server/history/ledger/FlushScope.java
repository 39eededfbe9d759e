package io.waybill.server.history.ledger;

import io.waybill.JobId;
import io.waybill.JobQuery;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * The events that a flush waits for. Every flush waits for the ledger queue, which stays short; the
 * scope selects among the events in the {@link LedgerBacklog}.
 */
public sealed interface FlushScope {
  /** Stands for the queue of the events that name none, such as steps and signals. */
  String NO_QUEUE = "(none)";

  FlushScope ALL = new All();

  /** Waits for no deferred event. */
  FlushScope UNDEFERRED = new OfQueues(Set.of());

  /** Every event. */
  record All() implements FlushScope {}

  /** The events of the jobs in these queues, whose names match in any letter case. */
  record OfQueues(Set<String> names) implements FlushScope {}

  /** The events of one job. */
  record OfJob(JobId id) implements FlushScope {}

  static FlushScope ofQueue(String name) {
    return ofQueues(List.of(name));
  }

  static FlushScope ofQueues(Collection<String> names) {
    // The names travel in a message header, one per line, and unvalidated ones may be of any size.
    boolean fitsHeader =
        names.stream().mapToLong(name -> name.length() + 1L).sum() <= 8192
            && names.stream().noneMatch(name -> name.contains("\n") || name.contains("\r"));
    return fitsHeader ? new OfQueues(Set.copyOf(names)) : ALL;
  }

  static FlushScope ofQuery(JobQuery query) {
    String queue = query.filters().get(JobQuery.Field.QUEUE);
    return queue == null ? ALL : ofQueue(queue);
  }

  /** Creates a unique flush marker token that carries {@code scope}. */
  static String createToken(FlushScope scope) {
    return UUID.randomUUID()
        + switch (scope) {
          case All _ -> "";
          case OfQueues(Set<String> names) -> "\nqueues\n" + String.join("\n", names);
          case OfJob(JobId id) -> "\njob\n" + id;
        };
  }

  static FlushScope parseToken(String token) {
    List<String> lines = token.lines().toList();
    if (lines.size() < 2) {
      return ALL;
    }
    return lines.get(1).equals("job")
        ? new OfJob(JobId.parse(lines.get(2)))
        : new OfQueues(Set.copyOf(lines.subList(2, lines.size())));
  }
}
