package io.waybill.server.job.batch;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.internal.text.Zones;
import io.waybill.server.queue.SettingsRule;
import io.waybill.server.schedule.CronExpression;
import io.waybill.wire.address.Addresses;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Validates a batch queue's settings, and computes release times from them. */
@ApplicationScoped
public class BatchRules implements SettingsRule {
  @Override
  public void validateSettings(String queue, QueueSettings settings) {
    validateSetting(Setting.BATCH_ZONE, () -> Zones.parse(settings.text(Setting.BATCH_ZONE)));
    if (hasSchedule(settings)) {
      validateSetting(Setting.BATCH_SCHEDULE, () -> parseSchedule(settings));
    }
    if (settings.collects() && Addresses.findTopic(queue) != null) {
      throw WaybillException.invalid("%s is a subscription, which cannot collect batches", queue);
    } else if (settings.collects() && settings.flag(Setting.PULL)) {
      throw WaybillException.invalid("only a worker can take a batch").inField(Setting.PULL.key());
    }
  }

  /**
   * Returns when the age limit or schedule releases a job that has been ready since {@code since}.
   * A restart does not affect the result.
   */
  static Optional<Instant> getReleaseTime(QueueSettings settings, Instant since) {
    Duration age = settings.duration(Setting.BATCH_AGE);
    return Stream.concat(
            age.isZero() ? Stream.empty() : Stream.of(since.plus(age)),
            hasSchedule(settings) ? findNextRun(settings, since).stream() : Stream.<Instant>empty())
        .min(Comparator.naturalOrder());
  }

  private static Optional<Instant> findNextRun(QueueSettings settings, Instant since) {
    CronExpression cron =
        CronExpression.parseStored(
            settings.text(Setting.BATCH_SCHEDULE), settings.text(Setting.BATCH_ZONE));
    return cron.findError().isPresent() ? Optional.empty() : Optional.of(cron.getNextTime(since));
  }

  private static boolean hasSchedule(QueueSettings settings) {
    return !settings.text(Setting.BATCH_SCHEDULE).isEmpty();
  }

  private static CronExpression parseSchedule(QueueSettings settings) {
    return CronExpression.parse(
        settings.text(Setting.BATCH_SCHEDULE), settings.text(Setting.BATCH_ZONE));
  }

  private static void validateSetting(Setting setting, Runnable parser) {
    try {
      parser.run();
    } catch (WaybillException e) {
      throw e.inField(setting.key());
    }
  }
}
