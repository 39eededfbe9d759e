package io.waybill.server.monitoring.alert;

import io.waybill.QueueRecord;
import io.waybill.Setting;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.statistics.ActivityStatistics;
import io.waybill.server.history.statistics.ActivityStatistics.CompletionCounts;
import io.waybill.server.monitoring.alert.AlertCondition.QueueMetrics;
import io.waybill.server.monitoring.alert.AlertInstance.Stage;
import io.waybill.server.monitoring.health.MetricsProvider;
import io.waybill.server.queue.QueueRecordMapper;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates alert conditions for the queues that have an alert target. An alert is stored before
 * its notification is sent, and a notification has an idempotency key, so neither a crash nor
 * another node duplicates or loses one.
 */
@ApplicationScoped
public class AlertEvaluator implements PeriodicTask {
  private static final Duration PERIOD = Duration.ofSeconds(2);

  private record AlertKey(String queue, AlertCondition kind) {}

  @Inject AlertRepository repository;
  @Inject QueueRegistry queueRegistry;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject MetricsProvider metricsProvider;
  @Inject ActivityStatistics activityStatistics;
  @Inject AlertNotifier alertNotifier;
  @Inject QueueRecordMapper queueRecordMapper;
  @Inject TimeSource clock;

  private Map<String, Instant> withoutWorkerSince = Map.of();

  /** Whether time alone can start or end an alert: a job is waiting, or has failed recently. */
  private boolean timeDependent;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("evaluate-alerts", PERIOD).withIdleBackoff();
  }

  @Override
  public void runTask() {
    Instant now = clock.instant();
    Map<AlertKey, AlertInstance> openAlerts = new HashMap<>();
    repository
        .findAlerts()
        .forEach(alert -> openAlerts.put(new AlertKey(alert.queue(), alert.kind()), alert));
    List<QueueDefinition> monitoredQueues =
        queueRegistry.listQueues().stream()
            .filter(definition -> !definition.settings().text(Setting.ALERT_TARGET).isEmpty())
            .toList();
    // A lagging history reports finished jobs as waiting.
    if (!monitoredQueues.isEmpty() && !ledgerBarrier.tryFlush(PERIOD)) {
      timeDependent = true;
      return;
    }
    Map<String, QueueMetrics> metricsByQueue = collectMetrics(monitoredQueues, now);
    for (QueueDefinition definition : monitoredQueues) {
      for (AlertCondition kind : AlertCondition.values()) {
        AlertInstance existingAlert = openAlerts.remove(new AlertKey(definition.name(), kind));
        String detail =
            kind.describeViolation(
                Objects.requireNonNull(metricsByQueue.get(definition.name())),
                definition.settings(),
                existingAlert != null);
        if (existingAlert != null || detail != null) {
          advanceAlert(
              definition,
              existingAlert == null ? openAlert(definition, kind, detail) : existingAlert,
              detail == null);
        }
      }
    }
    // The remaining alerts belong to queues that were deleted or no longer have an alert target.
    openAlerts.values().forEach(repository::deleteAlert);
  }

  @Override
  public Optional<Instant> findNextDueTime() {
    return timeDependent ? Optional.of(clock.instant()) : Optional.empty();
  }

  private AlertInstance openAlert(
      QueueDefinition definition, AlertCondition kind, @Nullable String detail) {
    return saveAlert(AlertInstance.create(definition.name(), kind, Objects.requireNonNull(detail)));
  }

  private void advanceAlert(
      QueueDefinition definition, AlertInstance existingAlert, boolean recovered) {
    String target = definition.settings().text(Setting.ALERT_TARGET);
    AlertInstance alert = existingAlert;
    if (alert.stage() == Stage.BEGUN && alertNotifier.sendNotification(alert, target)) {
      alert = saveAlert(alert.withStage(Stage.TOLD));
    }
    if (alert.stage() == Stage.TOLD && recovered) {
      alert = saveAlert(alert.withStage(Stage.OVER));
    }
    if (alert.stage() == Stage.OVER && alertNotifier.sendNotification(alert, target)) {
      repository.deleteAlert(alert);
    }
  }

  private AlertInstance saveAlert(AlertInstance alert) {
    repository.saveAlert(alert);
    return alert;
  }

  private Map<String, QueueMetrics> collectMetrics(
      List<QueueDefinition> monitoredQueues, Instant now) {
    Map<String, QueueMetrics> metricsByQueue = new HashMap<>();
    Map<String, Instant> noWorkerSince = new HashMap<>();
    timeDependent = false;
    if (!monitoredQueues.isEmpty()) {
      Map<String, Duration> oldestWaits = metricsProvider.getOldestWaits();
      Map<String, CompletionCounts> completionCounts =
          activityStatistics.getCompletionCounts(AlertCondition.FAILURE_WINDOW_MINUTES);
      for (QueueRecord queue : queueRecordMapper.toRecords(monitoredQueues)) {
        String name = queue.name();
        if (!queue.actionsWithoutWorker().isEmpty()) {
          noWorkerSince.put(name, withoutWorkerSince.getOrDefault(name, now));
        }
        CompletionCounts completions =
            completionCounts.getOrDefault(name, new CompletionCounts(0, 0));
        timeDependent |= oldestWaits.containsKey(name) || completions.failed() > 0;
        metricsByQueue.put(
            name,
            new QueueMetrics(
                oldestWaits.getOrDefault(name, Duration.ZERO),
                completions,
                queue.actionsWithoutWorker(),
                Duration.between(noWorkerSince.getOrDefault(name, now), now)));
      }
    }
    withoutWorkerSince = noWorkerSince;
    return metricsByQueue;
  }
}
