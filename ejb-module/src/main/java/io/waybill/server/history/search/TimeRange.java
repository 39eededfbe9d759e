package io.waybill.server.history.search;

import io.waybill.JobQuery;
import io.waybill.server.persistence.Cursors;
import io.waybill.wire.message.HybridClock;
import java.util.Comparator;
import java.util.function.ToLongFunction;

/** The remaining time range of a scan, with exclusive bounds, and its direction. */
record TimeRange(long low, long high, boolean oldestFirst) {
  static TimeRange of(JobQuery query) {
    var range =
        new TimeRange(
            query.from() == null ? 0 : HybridClock.toMicros(query.from()) - 1,
            query.until() == null ? Long.MAX_VALUE : HybridClock.toMicros(query.until()),
            query.oldestFirst());
    String cursor = query.cursor();
    return cursor == null || cursor.isBlank() ? range : range.after(Cursors.parseTimestamp(cursor));
  }

  TimeRange after(long timestamp) {
    return oldestFirst
        ? new TimeRange(Math.max(low, timestamp), high, true)
        : new TimeRange(low, Math.min(high, timestamp), false);
  }

  TimeRange before(long timestamp) {
    return oldestFirst
        ? new TimeRange(low, timestamp, true)
        : new TimeRange(timestamp, high, false);
  }

  TimeRange upToInclusive(long timestamp) {
    return before(oldestFirst ? timestamp + 1 : timestamp - 1);
  }

  <T> Comparator<T> createComparator(ToLongFunction<T> time) {
    Comparator<T> ascending = Comparator.comparingLong(time);
    return oldestFirst ? ascending : ascending.reversed();
  }

  String getSqlDirection() {
    return oldestFirst ? "asc" : "desc";
  }
}
