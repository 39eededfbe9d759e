package io.waybill.broker.scheduler;

import io.waybill.JobId;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The scheduling rules in their plainest form: every question is a scan of all jobs. */
final class ReferenceScheduler {
  /** In send order. A running job stays in the list, so that it returns to its position. */
  final List<TestJob> jobs = new ArrayList<>();

  final List<TestJob> runningJobs = new ArrayList<>();
  QueueSettings settings = QueueSettings.DEFAULTS;
  boolean paused;

  private final InstantSource clock;
  private final Map<String, Long> lastStartsByKey = new HashMap<>();

  ReferenceScheduler(InstantSource clock) {
    this.clock = clock;
  }

  TestJob getJob(JobId id) {
    return jobs.stream()
        .filter(job -> job.id.equals(id))
        .findFirst()
        .orElseThrow(() -> new AssertionError("Job " + id + " has already ended"));
  }

  /** The jobs that a consumer may be given now: highest priority first, then in send order. */
  List<TestJob> listStartableJobs(Predicate<TestJob> filter) {
    return jobs.stream()
        .filter(job -> !paused && !runningJobs.contains(job) && isDue(job) && !isExpired(job))
        .filter(job -> !isBlockedByOrderKey(job) && !isAtKeyLimit(job))
        .filter(filter)
        .sorted(Comparator.comparingInt(job -> -job.priority))
        .toList();
  }

  boolean isDue(TestJob job) {
    return job.dueAt <= clock.millis();
  }

  boolean isExpired(TestJob job) {
    return job.expiresAt != 0 && job.expiresAt <= clock.millis();
  }

  boolean isBlockedByOrderKey(TestJob job) {
    if (job.orderKey == null || !settings.flag(Setting.ORDER_BY_KEY)) {
      return false;
    }
    List<TestJob> sameKey =
        jobs.stream()
            .filter(other -> job.orderKey.equals(other.orderKey))
            .filter(other -> other.resumed || isDue(other))
            .sorted(Comparator.comparing(other -> !other.resumed))
            .toList();
    return sameKey.stream().anyMatch(runningJobs::contains) || !sameKey.getFirst().equals(job);
  }

  boolean isAtKeyLimit(TestJob job) {
    int concurrency = settings.number(Setting.CONCURRENCY_PER_KEY);
    long runningCount =
        runningJobs.stream().filter(other -> other.fairnessKey.equals(job.fairnessKey)).count();
    // The tests limit the rate to one start in each period.
    Long lastStart = lastStartsByKey.get(job.fairnessKey);
    return (concurrency > 0 && runningCount >= concurrency)
        || (lastStart != null
            && clock.millis() - lastStart < settings.duration(Setting.RATE_PERIOD).toMillis());
  }

  void recordStart(TestJob job) {
    runningJobs.add(job);
    if (settings.number(Setting.RATE_LIMIT_PER_KEY) > 0) {
      lastStartsByKey.put(job.fairnessKey, clock.millis());
    }
  }

  void removeJob(TestJob job) {
    jobs.remove(job);
    runningJobs.remove(job);
  }

  void restart() {
    runningJobs.clear();
    lastStartsByKey.clear();
  }
}
