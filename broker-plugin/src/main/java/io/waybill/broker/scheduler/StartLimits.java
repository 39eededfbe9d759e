package io.waybill.broker.scheduler;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.internal.time.RatePacer;
import io.waybill.internal.time.TimeSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The concurrency and rate limits of a queue and of its fairness keys. Times are nanoseconds. */
final class StartLimits {
  private static final int MAX_PACED_KEYS = 250_000;

  private final TimeSource clock;
  private final RatePacer queuePacer;
  private final Map<String, Integer> runningByKey = new HashMap<>();

  // In the order of their last start, which is also the order in which they become idle.
  private final LinkedHashMap<String, RatePacer> pacersByKey = new LinkedHashMap<>();

  private int runningCount;
  private int concurrency;
  private int keyConcurrency;
  private long keyInterval;
  private long lastStartedSequence;

  StartLimits(TimeSource clock) {
    this.clock = clock;
    queuePacer = new RatePacer(0, RatePacer.QUEUE_CATCH_UP_NANOS, clock.nanoTime());
  }

  void configure(QueueSettings settings) {
    // A dispatcher enforces the concurrency of its own server.
    concurrency = settings.flag(Setting.PULL) ? settings.number(Setting.CONCURRENCY) : 0;
    keyConcurrency = settings.number(Setting.CONCURRENCY_PER_KEY);
    long now = clock.nanoTime();
    queuePacer.setInterval(getInterval(settings, Setting.RATE_LIMIT), now);
    keyInterval = getInterval(settings, Setting.RATE_LIMIT_PER_KEY);
    pacersByKey.values().forEach(pacer -> pacer.setInterval(keyInterval, now));
  }

  private static long getInterval(QueueSettings settings, Setting rateLimit) {
    int startCount = settings.number(rateLimit);
    return startCount == 0 ? 0 : settings.duration(Setting.RATE_PERIOD).toNanos() / startCount;
  }

  boolean isQueueAtConcurrency() {
    return concurrency > 0 && runningCount >= concurrency;
  }

  /** The time until the queue may start a job; zero or less if it may now. */
  long getQueueDelay() {
    long delay = queuePacer.getInterval() == 0 ? 0 : queuePacer.getDelay(clock.nanoTime());
    while (!pacersByKey.isEmpty()) {
      long idleDelay =
          pacersByKey.firstEntry().getValue().getDelay(clock.nanoTime())
              + RatePacer.QUEUE_CATCH_UP_NANOS;
      if (idleDelay > 0) {
        // Forgetting a key early would let it exceed its limit.
        return pacersByKey.size() < MAX_PACED_KEYS ? delay : Math.max(delay, idleDelay);
      }
      pacersByKey.pollFirstEntry();
    }
    return delay;
  }

  boolean hasKeyLimits() {
    return keyConcurrency > 0 || keyInterval > 0;
  }

  boolean isKeyAtConcurrency(String key) {
    return keyConcurrency > 0 && runningByKey.getOrDefault(key, 0) >= keyConcurrency;
  }

  /** The time until the key may start a job; zero or less if it may now. */
  long getKeyDelay(String key) {
    RatePacer pacer = keyInterval == 0 ? null : pacersByKey.get(key);
    return pacer == null ? 0 : pacer.getDelay(clock.nanoTime());
  }

  /** Requires a key whose {@link #getKeyDelay} is positive. */
  long getNextPermitAt(String key) {
    return Objects.requireNonNull(pacersByKey.get(key)).getNextPermitAt();
  }

  void recordStart(QueuedJob job) {
    runningCount++;
    runningByKey.merge(job.fairnessKey, 1, Integer::sum);
    lastStartedSequence = job.sequence;
    if (queuePacer.getInterval() > 0) {
      queuePacer.reservePermits(1, clock.nanoTime());
    }
    if (keyInterval > 0) {
      long now = clock.nanoTime();
      RatePacer pacer = pacersByKey.get(job.fairnessKey);
      if (pacer == null) {
        pacer = new RatePacer(keyInterval, RatePacer.QUEUE_CATCH_UP_NANOS, now);
      }
      pacer.reservePermits(1, now);
      pacersByKey.putLast(job.fairnessKey, pacer);
    }
  }

  void recordEnd(QueuedJob job) {
    runningCount--;
    runningByKey.computeIfPresent(job.fairnessKey, (_, count) -> count == 1 ? null : count - 1);
  }

  /** For a job that came back unstarted. After a later start its permits cannot be used again. */
  void refundPermits(QueuedJob job) {
    if (job.sequence == lastStartedSequence) {
      queuePacer.refundPermit();
      RatePacer pacer = pacersByKey.get(job.fairnessKey);
      if (pacer != null) {
        pacer.refundPermit();
      }
    }
  }
}
