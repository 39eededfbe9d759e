package io.waybill;

import jakarta.ejb.ApplicationException;
import java.time.Duration;

/** A worker's decision about a job that it does not complete. Created by {@link Attempt}. */
@ApplicationException(rollback = true)
public final class Verdict extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What happens to the job. */
  public enum Kind {
    /** It fails without a retry. */
    GIVE_UP,
    /** It ends as cancelled. */
    REJECT,
    /** It runs again after the delay, as the same attempt. */
    SNOOZE,
    /** The attempt fails, and the next one comes no sooner than the delay. */
    RETRY
  }

  private final Kind kind;
  private final Duration delay;

  /** {@code delay} applies only to {@code SNOOZE} and {@code RETRY}. */
  public Verdict(Kind kind, String reason, Duration delay) {
    super(reason);
    this.kind = kind;
    this.delay = delay;
  }

  /** What happens to the job. */
  public Kind kind() {
    return kind;
  }

  /** How long the job waits before it runs again. */
  public Duration delay() {
    return delay;
  }
}
