package io.waybill.server.schedule;

import io.waybill.JobId;
import io.waybill.server.settings.SettingsMap;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stored schedule. */
@Entity
@Table(name = "schedule")
public class ScheduleRow {
  @Id String name = "";
  String settings = "{}";
  @Nullable Long nextRun;
  @Nullable Long unsentRun;
  @Nullable UUID lastJob;
  @Nullable String skipped;

  static ScheduleRow of(Schedule schedule) {
    var row = new ScheduleRow();
    row.name = schedule.name();
    row.settings = schedule.definition().settingsMap().toJson();
    row.nextRun = toEpochSeconds(schedule.nextRun());
    row.unsentRun = toEpochSeconds(schedule.unsentRun());
    row.lastJob = schedule.lastJob() == null ? null : schedule.lastJob().uuid();
    row.skipped = schedule.skipReason();
    return row;
  }

  /** A schedule whose stored expression is invalid loads as paused, and shows the error. */
  Schedule toSchedule() {
    ScheduleDefinition definition = ScheduleDefinition.ofStored(name, SettingsMap.ofJson(settings));
    Optional<String> cronError = definition.cron().findError();
    return new Schedule(
        name,
        definition,
        cronError.isPresent() ? null : toInstant(nextRun),
        toInstant(unsentRun),
        lastJob == null ? null : new JobId(lastJob),
        cronError.orElse(skipped));
  }

  private static @Nullable Long toEpochSeconds(@Nullable Instant time) {
    return time == null ? null : time.getEpochSecond();
  }

  private static @Nullable Instant toInstant(@Nullable Long seconds) {
    return seconds == null ? null : Instant.ofEpochSecond(seconds);
  }
}
