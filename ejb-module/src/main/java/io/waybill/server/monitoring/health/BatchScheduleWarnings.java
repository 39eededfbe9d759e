package io.waybill.server.monitoring.health;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.server.schedule.CronExpression;
import java.util.Optional;

/**
 * The health warning for a {@code batchSchedule} that an earlier release stored and that cannot
 * run.
 */
final class BatchScheduleWarnings {
  private BatchScheduleWarnings() {}

  static Optional<String> findWarning(QueueDefinition queue) {
    QueueSettings settings = queue.settings();
    String expression = settings.text(Setting.BATCH_SCHEDULE);
    return expression.isEmpty()
        ? Optional.empty()
        : CronExpression.parseStored(expression, settings.text(Setting.BATCH_ZONE))
            .findError()
            .map(error ->
                "The batchSchedule of queue %s is invalid, and releases no batch: %s"
                    .formatted(queue.name(), error));
  }
}
