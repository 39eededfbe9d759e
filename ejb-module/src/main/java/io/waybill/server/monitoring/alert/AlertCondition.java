package io.waybill.server.monitoring.alert;

import io.waybill.Limits;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Strings;
import io.waybill.server.history.statistics.ActivityStatistics.CompletionCounts;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conditions that raise an alert. An active alert lasts until its metric falls below half the
 * threshold.
 */
enum AlertCondition {
  WAIT("oldestWait", "The oldest wait is below the threshold."),
  FAILURES("failureRate", "The failure rate is below the threshold."),
  NO_WORKER("noWorker", "Every waiting job has a worker.");

  static final int FAILURE_WINDOW_MINUTES = 5;
  private static final int MIN_COMPLETIONS = 5;

  /** A snapshot of a queue's metrics. */
  record QueueMetrics(
      Duration oldestWait,
      CompletionCounts recentCompletions,
      List<String> actionsWithoutWorker,
      Duration noWorkerDuration) {}

  final String key;
  final String recoveryMessage;

  AlertCondition(String key, String recoveryMessage) {
    this.key = key;
    this.recoveryMessage = recoveryMessage;
  }

  /**
   * Returns a description of the violation, or null if the condition does not hold for the queue.
   */
  @Nullable String describeViolation(QueueMetrics metrics, QueueSettings settings, boolean active) {
    int hysteresisFactor = active ? 2 : 1;
    return switch (this) {
      case WAIT ->
          exceedsThreshold(
                  metrics.oldestWait.multipliedBy(hysteresisFactor),
                  settings.duration(Setting.ALERT_WAIT))
              ? "A job has waited for %s."
                  .formatted(Durations.format(Duration.ofSeconds(metrics.oldestWait.toSeconds())))
              : null;
      case FAILURES -> {
        int percent = settings.number(Setting.ALERT_FAILURE_PERCENT);
        CompletionCounts completions = metrics.recentCompletions;
        yield percent > 0
                && completions.failed() > 0
                && (active || completions.total() >= MIN_COMPLETIONS)
                && 100 * completions.failed() * hysteresisFactor >= percent * completions.total()
            ? "%d of the %d jobs that ended in the last %d minutes failed."
                .formatted(completions.failed(), completions.total(), FAILURE_WINDOW_MINUTES)
            : null;
      }
      case NO_WORKER -> {
        Duration threshold = settings.duration(Setting.ALERT_NO_WORKER);
        yield !metrics.actionsWithoutWorker.isEmpty()
                && exceedsThreshold(active ? threshold : metrics.noWorkerDuration, threshold)
            ? "Jobs are waiting, and there is no worker for: \"%s\"."
                .formatted(
                    Strings.truncate(
                        String.join("\", \"", metrics.actionsWithoutWorker), Limits.LINE_LENGTH))
            : null;
      }
    };
  }

  private static boolean exceedsThreshold(Duration time, Duration threshold) {
    return !threshold.isZero() && time.compareTo(threshold) >= 0;
  }
}
