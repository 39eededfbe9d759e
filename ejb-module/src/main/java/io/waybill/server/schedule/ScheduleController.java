package io.waybill.server.schedule;

import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.ScheduleRecord;
import io.waybill.WaybillException;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Authorizes, applies and audits a caller's commands on schedules. */
@ApplicationScoped
public class ScheduleController {
  private static final int MAX_PREVIEW_COUNT = 100;

  @Inject CronScheduler cronScheduler;
  @Inject AuditLogger auditLogger;
  @Inject TimeSource clock;

  public ScheduleRecord putSchedule(String name, Map<String, String> settings, Caller caller) {
    caller.requireRightOnAny(Right.ADMINISTER);
    var redactedSettings = new TreeMap<>(settings);
    redactedSettings.replaceAll((key, value) -> ScheduleDefinition.isContentKey(key) ? "…" : value);
    return auditLogger
        .callAudited(
            caller,
            "put-schedule",
            name,
            redactedSettings.toString(),
            () -> cronScheduler.putSchedule(name, settings, caller))
        .toRecord(caller);
  }

  public ScheduleRecord getSchedule(String name, Caller caller) {
    return cronScheduler.getSchedule(name).requireRight(caller, Right.VIEW).toRecord(caller);
  }

  public List<ScheduleRecord> listSchedules(Caller caller) {
    return cronScheduler.listSchedules().stream()
        .filter(schedule -> caller.hasRight(Right.VIEW, schedule.getQueue()))
        .map(schedule -> schedule.toRecord(caller))
        .toList();
  }

  public List<Instant> previewTimes(String cron, String zone, Instant after, int count) {
    if (count < 1 || count > MAX_PREVIEW_COUNT) {
      throw WaybillException.invalid("%d is not between 1 and %d", count, MAX_PREVIEW_COUNT)
          .inField("count");
    }
    return CronExpression.parse(cron, zone).getNextTimes(after, count);
  }

  public JobId runNow(String name, Caller caller) {
    requireRight(name, caller, Right.OPERATE);
    // The caller becomes the job's submitter, and can then read its body.
    requireRight(name, caller, Right.VIEW_BODIES);
    return auditLogger.callAudited(
        caller, "run-schedule", name, "", () -> cronScheduler.runNow(name, caller));
  }

  public ScheduleRecord pauseSchedule(String name, Caller caller) {
    return updateSchedule("pause-schedule", name, caller, Schedule::asPaused);
  }

  public ScheduleRecord resumeSchedule(String name, Caller caller) {
    return updateSchedule(
        "resume-schedule", name, caller, schedule -> schedule.asResumed(clock.instant()));
  }

  public void deleteSchedule(String name, Caller caller) {
    requireRight(name, caller, Right.ADMINISTER);
    auditLogger.runAudited(
        caller, "delete-schedule", name, "", () -> cronScheduler.deleteSchedule(name));
  }

  private ScheduleRecord updateSchedule(
      String action, String name, Caller caller, UnaryOperator<Schedule> change) {
    requireRight(name, caller, Right.OPERATE);
    return auditLogger
        .callAudited(caller, action, name, "", () -> cronScheduler.updateSchedule(name, change))
        .toRecord(caller);
  }

  private void requireRight(String name, Caller caller, Right right) {
    cronScheduler.getSchedule(name).requireRight(caller, right);
  }
}
