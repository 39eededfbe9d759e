package io.waybill.wire.throttle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.address.Addresses;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A leaky bucket for each throttled address. A send waits until the earlier sends to its address
 * have drained. It never blocks, and costs one volatile read while no address is throttled.
 */
public final class SendPacer {
  /** The longest delay of one send, which is below the default timeouts of common clients. */
  public static final Duration MAX_DELAY = Duration.ofSeconds(8);

  // The intervals of a writer that has died or hangs must not stay in force.
  private static final Duration INTERVALS_TTL = Duration.ofSeconds(10);
  private static final Duration MAX_DRAIN_TIME = Duration.ofSeconds(30);
  private static final Duration MAX_POLL_DELAY = Duration.ofMillis(100);

  private record State(SendIntervals intervals, Map<String, Bucket> buckets, long expiresAt) {}

  private final TimeSource clock;
  private volatile @Nullable State state;

  public SendPacer(TimeSource clock) {
    this.clock = clock;
  }

  /** The monitor keeps two updates from creating two buckets for one address. */
  public synchronized void setIntervals(SendIntervals intervals) {
    Map<String, Bucket> buckets = new HashMap<>();
    for (String queue : intervals.queues()) {
      String address = Addresses.getBoundAddress(queue);
      Bucket bucket = Objects.requireNonNullElseGet(findBucket(address), Bucket::new);
      bucket.setInterval(intervals.nanosPerJob(), clock.nanoTime());
      buckets.put(address, bucket);
    }
    state =
        buckets.isEmpty()
            ? null
            : new State(intervals, buckets, clock.nanoTime() + INTERVALS_TTL.toNanos());
  }

  public Set<String> getThrottledQueues() {
    State current = findState();
    return current == null ? Set.of() : current.intervals.queues();
  }

  /** Adds {@code jobCount} jobs to the bucket. Returns null if the address is not throttled. */
  public @Nullable Reservation reserveSend(String address, int jobCount) {
    Bucket bucket = findBucket(address);
    long now = bucket == null ? 0 : clock.nanoTime();
    return bucket == null
        ? null
        : new Reservation(address, bucket, bucket.addJobs(jobCount, now), now);
  }

  /** Like {@link #reserveSend} for one job per element, with one reservation per address. */
  public List<Reservation> reserveSends(List<String> addresses) {
    if (findState() == null) {
      return List.of();
    }
    Map<String, Integer> jobCounts = new HashMap<>();
    addresses.forEach(address -> jobCounts.merge(address, 1, Integer::sum));
    return jobCounts.entrySet().stream()
        .flatMap(entry -> Stream.ofNullable(reserveSend(entry.getKey(), entry.getValue())))
        .toList();
  }

  private @Nullable State findState() {
    State current = state;
    return current == null || clock.nanoTime() - current.expiresAt > 0 ? null : current;
  }

  private @Nullable Bucket findBucket(String address) {
    State current = findState();
    return current == null ? null : current.buckets.get(Addresses.stripQueueName(address));
  }

  /** A send's position in its address's bucket. */
  public final class Reservation {
    private final String address;
    private final Bucket bucket;
    private final double position;
    private final long createdAt;

    private Reservation(String address, Bucket bucket, double position, long createdAt) {
      this.address = address;
      this.bucket = bucket;
      this.position = position;
      this.createdAt = createdAt;
    }

    /**
     * Returns 0 if the send may proceed, and otherwise the time until the next call. The caller
     * polls because the interval may change or be lifted.
     */
    public long getPollDelayNanos() {
      long now = clock.nanoTime();
      return !bucket.equals(findBucket(address)) || now - createdAt >= MAX_DELAY.toNanos()
          ? 0
          : Math.clamp(bucket.getDrainNanos(position, now), 0, MAX_POLL_DELAY.toNanos());
    }
  }

  /** Counts in jobs, so that a new interval applies to the sends that are already waiting. */
  private static final class Bucket {
    // The monitor keeps the counts consistent with their time. It is a leaf lock.
    @GuardedBy("this")
    private double addedJobs;

    @GuardedBy("this")
    private double drainedJobs;

    @GuardedBy("this")
    private double nanosPerJob = 1;

    @GuardedBy("this")
    private long drainedAt;

    synchronized void setInterval(long intervalNanos, long now) {
      drainJobs(now);
      nanosPerJob = (double) intervalNanos;
    }

    /** Returns the position of the first added job. */
    synchronized double addJobs(int jobCount, long now) {
      drainJobs(now);
      double position = addedJobs;
      addedJobs =
          Math.min(position + jobCount, drainedJobs + MAX_DRAIN_TIME.toNanos() / nanosPerJob);
      return position;
    }

    synchronized long getDrainNanos(double position, long now) {
      drainJobs(now);
      return (long) ((position - drainedJobs) * nanosPerJob);
    }

    @GuardedBy("this")
    private void drainJobs(long now) {
      drainedJobs = Math.min(addedJobs, drainedJobs + Math.max(0, now - drainedAt) / nanosPerJob);
      drainedAt = now;
    }
  }
}
