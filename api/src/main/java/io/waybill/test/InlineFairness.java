package io.waybill.test;

import io.waybill.Property;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.internal.text.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** The round-robin order and the rate limits of the test kit's fairness keys. */
final class InlineFairness {
  private record Key(String queue, String fairnessKey) {
    static Key of(SentJob job) {
      return new Key(Names.toKey(job.job().queue()), job.getProperty(Property.FAIRNESS_KEY));
    }
  }

  private record Start(long sequenceNumber, Instant time) {}

  private static final Start NEVER_STARTED = new Start(0, Instant.MIN);
  private static final Comparator<SentJob> BY_DESCENDING_PRIORITY =
      Comparator.comparingInt(job -> -job.job().priority());

  private final Map<Key, Start> latestStarts = new HashMap<>();
  private long startCount;

  void recordStart(SentJob job, Instant now) {
    latestStarts.put(Key.of(job), new Start(++startCount, now));
  }

  /** Returns the earliest start that {@code rateLimitPerKey} allows. */
  Instant getPermitTime(SentJob job, QueueSettings settings) {
    int limit = settings.number(Setting.RATE_LIMIT_PER_KEY);
    Duration period = settings.duration(Setting.RATE_PERIOD);
    return limit == 0 ? Instant.MIN : getLatestStart(job).time.plus(period.dividedBy(limit));
  }

  /**
   * Selects by priority, then by the least recently started key of a queue, then by age. {@code
   * readyJobs} is in the order of sending.
   */
  Optional<SentJob> selectJob(List<SentJob> readyJobs) {
    Comparator<SentJob> order =
        BY_DESCENDING_PRIORITY.thenComparingLong(job -> getLatestStart(job).sequenceNumber);
    Map<String, SentJob> firstByQueue = new HashMap<>();
    readyJobs.forEach(
        job -> firstByQueue.merge(Key.of(job).queue, job, BinaryOperator.minBy(order)));
    return readyJobs.stream().filter(firstByQueue::containsValue).min(BY_DESCENDING_PRIORITY);
  }

  private Start getLatestStart(SentJob job) {
    return latestStarts.getOrDefault(Key.of(job), NEVER_STARTED);
  }
}
