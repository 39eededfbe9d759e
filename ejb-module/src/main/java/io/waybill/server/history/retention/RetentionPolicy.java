package io.waybill.server.history.retention;

import io.waybill.JobState;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.server.history.store.JobRow;
import io.waybill.wire.message.HybridClock;
import java.time.Duration;
import java.time.Instant;

/**
 * How long a finished job of one queue and state, or its body, is retained.
 *
 * @param defaultPeriod for all other jobs
 * @param unhandledFailurePeriod for a failure that has not been dismissed
 */
record RetentionPolicy(Duration defaultPeriod, Duration unhandledFailurePeriod) {
  /** For rows without a Submitted event, which a late event creates after its job was deleted. */
  static final RetentionPolicy FOR_ORPHAN_ROWS =
      new RetentionPolicy(Duration.ofDays(1), Duration.ofDays(1));

  static final RetentionPolicy KEEP_FOREVER = new RetentionPolicy(Setting.FOREVER, Setting.FOREVER);

  static RetentionPolicy forRows(QueueSettings settings, JobState state) {
    Duration defaultPeriod =
        switch (state) {
          case SUCCEEDED -> settings.duration(Setting.KEEP_SUCCEEDED);
          case CANCELLED -> settings.duration(Setting.KEEP_CANCELLED);
          case EXPIRED -> settings.duration(Setting.KEEP_EXPIRED);
          case FAILED, INTERRUPTED -> settings.duration(Setting.KEEP_DISMISSED);
          case SCHEDULED, WAITING, RUNNING, RETRYING -> Setting.FOREVER;
        };
    return new RetentionPolicy(
        defaultPeriod, state.isFailure() ? settings.duration(Setting.KEEP_FAILED) : defaultPeriod);
  }

  /** An unhandled failure keeps its body, which a retry needs. */
  static RetentionPolicy forBodies(QueueSettings settings, JobState state) {
    return new RetentionPolicy(
        state.isFinished() ? settings.duration(Setting.KEEP_BODIES) : Setting.FOREVER,
        Setting.FOREVER);
  }

  Duration getShortestPeriod() {
    return defaultPeriod.compareTo(unhandledFailurePeriod) < 0
        ? defaultPeriod
        : unhandledFailurePeriod;
  }

  RetentionScanner.Rule createRule(Instant now) {
    long defaultCutoff = getCutoff(now, defaultPeriod);
    long unhandledCutoff = getCutoff(now, unhandledFailurePeriod);
    return new RetentionScanner.Rule(
        Math.max(defaultCutoff, unhandledCutoff),
        (JobRow row) ->
            row.getChangedAt() < (row.isUnhandledFailure() ? unhandledCutoff : defaultCutoff));
  }

  private static long getCutoff(Instant now, Duration period) {
    return period.equals(Setting.FOREVER) ? 0 : HybridClock.toMicros(now.minus(period));
  }
}
