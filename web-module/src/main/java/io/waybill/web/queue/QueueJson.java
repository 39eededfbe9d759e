package io.waybill.web.queue;

import io.waybill.QueueRecord;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.web.job.JobJson;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A {@link QueueRecord} as HTTP clients see it. */
@Schema(name = "Queue")
public record QueueJson(
    String name,
    @Nullable String topic,
    String address,
    Map<String, Object> settings,
    boolean paused,
    @Nullable String pausedBecause,
    Map<String, Long> counts,
    long lag,
    @Nullable Instant oldestWaiting,
    List<String> workers,
    List<String> actionsWithoutWorker) {

  /** The record's fields, with numbers and flags among the settings in their JSON types. */
  public static QueueJson of(QueueRecord queue) {
    return new QueueJson(
        queue.name(),
        queue.topic(),
        queue.address(),
        toTypedSettings(queue.settings()),
        queue.paused(),
        queue.pausedBecause(),
        JobJson.toJsonCounts(queue.counts()),
        queue.lag(),
        queue.oldestWaiting(),
        queue.workers(),
        queue.actionsWithoutWorker());
  }

  private static Map<String, Object> toTypedSettings(QueueSettings settings) {
    var values = new LinkedHashMap<String, Object>();
    for (Setting setting : Setting.values()) {
      values.put(
          setting.key(),
          switch (setting.type()) {
            case NUMBER -> settings.number(setting);
            case FLAG -> settings.flag(setting);
            case DURATION, PERIOD, TEXT -> settings.text(setting);
          });
    }
    return values;
  }
}
