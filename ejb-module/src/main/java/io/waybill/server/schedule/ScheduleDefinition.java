package io.waybill.server.schedule;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Names;
import io.waybill.server.settings.SettingsMap;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A schedule's parsed settings. */
record ScheduleDefinition(
    SettingsMap settingsMap,
    CronExpression cron,
    Job job,
    boolean skipsMissed,
    Duration grace,
    boolean allowsOverlap) {
  private static final String PROPERTY_PREFIX = "property.";
  private static final String SCHEDULE_PROPERTY = "schedule";
  private static final String SCHEDULED_FOR_PROPERTY = "scheduledFor";
  private static final Duration MIN_GRACE = Duration.ofSeconds(1);

  static final List<String> SETTING_KEYS =
      List.of(
          "cron",
          "zone",
          "queue",
          "action",
          "body",
          "contentType",
          PROPERTY_PREFIX,
          "missed",
          "grace",
          "overlap");

  static ScheduleDefinition of(String name, SettingsMap settingsMap) {
    return create(
        name,
        settingsMap,
        settingsMap.parseValue(
            "cron", "", cron -> CronExpression.parse(cron, settingsMap.getText("zone"))));
  }

  static ScheduleDefinition ofStored(String name, SettingsMap settingsMap) {
    return create(
        name,
        settingsMap,
        CronExpression.parseStored(settingsMap.getText("cron"), settingsMap.getText("zone")));
  }

  private static ScheduleDefinition create(
      String name, SettingsMap settingsMap, CronExpression cron) {
    return new ScheduleDefinition(
        settingsMap,
        cron,
        createJobTemplate(name, settingsMap),
        settingsMap.parseChoice("missed", "once", "skip").equals("skip"),
        settingsMap.parseValue("grace", "1m", ScheduleDefinition::parseGrace),
        settingsMap.parseChoice("overlap", "skip", "allow").equals("allow"));
  }

  /** Whether the setting is the body or a property of the job. */
  static boolean isContentKey(String key) {
    return SettingsMap.isSameKey(key, "body") || Names.toKey(key).startsWith(PROPERTY_PREFIX);
  }

  private static Job createJobTemplate(String name, SettingsMap settingsMap) {
    String text = settingsMap.getRawValue("body");
    String type = settingsMap.getText("contentType");
    Body body = text.isEmpty() ? Body.NONE : Body.text(text, type.isEmpty() ? null : type);
    Job job =
        settingsMap
            .parseValue("queue", "", queue -> Job.of(queue, settingsMap.getText("action"), body))
            .withLabel(name);
    for (Map.Entry<String, String> property : settingsMap.getByPrefix(PROPERTY_PREFIX).entrySet()) {
      if (List.of(Property.IDEMPOTENCY_KEY, SCHEDULE_PROPERTY, SCHEDULED_FOR_PROPERTY)
          .contains(property.getKey())) {
        throw WaybillException.invalid("the schedule sets this property itself")
            .inField(PROPERTY_PREFIX + property.getKey());
      }
      job = job.withProperty(property.getKey(), property.getValue());
    }
    return job.withProperty(SCHEDULE_PROPERTY, name);
  }

  private static Duration parseGrace(String text) {
    Duration grace = Durations.parse(text);
    if (grace.compareTo(MIN_GRACE) < 0) {
      throw WaybillException.invalid("%s is shorter than %s", text, Durations.format(MIN_GRACE));
    }
    return grace;
  }

  /** Creates the job for one run. Its idempotency key makes repeated sends produce one job. */
  Job createJob(Instant runTime) {
    return job.withProperty(SCHEDULED_FOR_PROPERTY, runTime.toString())
        .withIdempotencyKey("schedule " + job.properties().get(SCHEDULE_PROPERTY) + " " + runTime);
  }

  boolean hasSameFireTimes(ScheduleDefinition other) {
    return cron.getExpression().equals(other.cron.getExpression())
        && cron.getZone().equals(other.cron.getZone());
  }
}
