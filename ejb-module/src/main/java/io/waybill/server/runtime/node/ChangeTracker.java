package io.waybill.server.runtime.node;

import io.waybill.internal.time.TimeSource;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tracks when any node last changed stored data. The server is idle once no change has occurred for
 * ten seconds, and periodic tasks then stop polling the database.
 */
public final class ChangeTracker {
  // Exceeds every grace period that a task waits out after a change.
  private static final long IDLE_AFTER_NANOS = Duration.ofSeconds(10).toNanos();
  // Spans several status broadcasts, so that a lost one is repeated.
  private static final long ANNOUNCEMENT_NANOS = Duration.ofSeconds(3).toNanos();

  private final TimeSource clock;
  private final AtomicLong localChangeNanos;
  private volatile long peerChangeNanos;
  private volatile Runnable announcer = () -> {};

  /** Startup counts as a change, since work may have become due while the node was stopped. */
  public ChangeTracker(TimeSource clock) {
    this.clock = clock;
    localChangeNanos = new AtomicLong(clock.nanoTime());
    peerChangeNanos = clock.nanoTime();
  }

  /** {@code announcer} runs when {@link #hasRecentLocalChange} becomes true, and must not block. */
  public void setAnnouncer(Runnable announcer) {
    this.announcer = announcer;
  }

  public void recordLocalChange() {
    long now = clock.nanoTime();
    if (now - localChangeNanos.getAndSet(now) >= ANNOUNCEMENT_NANOS) {
      announcer.run();
    }
  }

  /** Records a change that is not announced, so that two nodes cannot keep each other active. */
  public void recordPeerChange() {
    peerChangeNanos = clock.nanoTime();
  }

  /** Returns whether this node's status must announce a change. */
  public boolean hasRecentLocalChange() {
    return clock.nanoTime() - localChangeNanos.get() < ANNOUNCEMENT_NANOS;
  }

  public boolean isIdle() {
    long now = clock.nanoTime();
    return now - localChangeNanos.get() >= IDLE_AFTER_NANOS
        && now - peerChangeNanos >= IDLE_AFTER_NANOS;
  }
}
