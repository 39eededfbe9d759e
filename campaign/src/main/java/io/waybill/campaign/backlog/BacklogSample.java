package io.waybill.campaign.backlog;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The measurements of one backlog at one time: a row of the result table.
 *
 * @param historyCount the jobs that the history has in the backlog's state
 * @param brokerCount the jobs that the broker holds for the backlog
 * @param restartTime null before the kill
 */
record BacklogSample(
    Backlog backlog,
    long sentCount,
    long historyCount,
    long brokerCount,
    List<Long> startLatencyNanos,
    int heapMegabytes,
    @Nullable Duration restartTime) {
  static final String TABLE_HEADER =
      """
      | Backlog | When | Sent | In the history | In the broker | Start p50, ms | Start p99, ms \
      | Live heap, MB | Restart, s | Missed |
      |---|---|--:|--:|--:|--:|--:|--:|--:|---|\
      """;

  private static final int MAX_START_MILLIS = 50;
  private static final Duration MAX_RESTART_TIME = Duration.ofSeconds(30);

  /** Returns the targets that it misses. The heap needs none, since the server cannot exceed it. */
  List<String> findMisses() {
    var misses = new ArrayList<String>();
    if (historyCount != sentCount || brokerCount != sentCount) {
      misses.add("count");
    }
    if (getStartMillis(99) > MAX_START_MILLIS) {
      misses.add("start within " + MAX_START_MILLIS + " ms");
    }
    if (restartTime != null && restartTime.compareTo(MAX_RESTART_TIME) >= 0) {
      misses.add("restart under " + MAX_RESTART_TIME.toSeconds() + " s");
    }
    return misses;
  }

  String formatRow() {
    return String.format(
        Locale.ROOT,
        "| %s | %s | %,d | %,d | %,d | %.1f | %.1f | %d | %s | %s |",
        backlog,
        restartTime == null ? "filled" : "after kill -9",
        sentCount,
        historyCount,
        brokerCount,
        getStartMillis(50),
        getStartMillis(99),
        heapMegabytes,
        restartTime == null ? "" : String.format(Locale.ROOT, "%.1f", restartTime.toMillis() / 1e3),
        String.join(", ", findMisses()));
  }

  /** By nearest rank. */
  private double getStartMillis(int percentile) {
    int rank = Math.ceilDiv(startLatencyNanos.size() * percentile, 100);
    return startLatencyNanos.stream().sorted().toList().get(rank - 1) / 1e6;
  }
}
