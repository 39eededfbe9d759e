package io.waybill.server.history.ledger;

import io.waybill.wire.throttle.SendIntervals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derives the interval between sends to each queue from the backlog. Not thread-safe. */
final class ThrottleController {
  private static final double THRESHOLD_LAG_SECONDS = 1;

  // At this lag senders get the writer's rate, and each further second divides that by GAIN.
  private static final double TARGET_LAG_SECONDS = 2;
  private static final double GAIN = 3;

  // Senders keep a quarter of the writer's rate during a long catch-up, unless the backlog grows
  // even so: each node and the broker apply the interval separately.
  private static final double MIN_SLOWDOWN_LIMIT = 4;
  private static final double MAX_SLOWDOWN_LIMIT = 64;

  private double slowdownLimit = MIN_SLOWDOWN_LIMIT;
  private long previousJobCount;

  /** {@code jobCounts} is the backlog's rows by queue. */
  SendIntervals computeIntervals(Map<String, Long> jobCounts, double nanosPerRow) {
    long jobCount = jobCounts.values().stream().mapToLong(Long::longValue).sum();
    double lagSeconds = jobCount * nanosPerRow / 1e9;
    double slowdown = Math.pow(GAIN, lagSeconds - TARGET_LAG_SECONDS);
    boolean insufficient = slowdown > slowdownLimit && jobCount > previousJobCount;
    previousJobCount = jobCount;
    slowdownLimit =
        Math.clamp(
            slowdownLimit * (insufficient ? 1.25 : 0.9), MIN_SLOWDOWN_LIMIT, MAX_SLOWDOWN_LIMIT);
    if (lagSeconds < THRESHOLD_LAG_SECONDS) {
      return SendIntervals.NONE;
    }
    Map<String, Long> queueCounts = new HashMap<>(jobCounts);
    queueCounts.remove(FlushScope.NO_QUEUE);
    double average = queueCounts.values().stream().mapToLong(Long::longValue).average().orElse(0);
    // A queue with less than half of the average backlog is not its cause.
    List<String> queues =
        queueCounts.entrySet().stream()
            .filter(entry -> entry.getValue() >= average / 2)
            .map(Map.Entry::getKey)
            .toList();
    long intervalNanos = (long) (nanosPerRow * Math.min(slowdown, slowdownLimit) * queues.size());
    return new SendIntervals(Set.copyOf(queues), Math.max(1, intervalNanos));
  }
}
