package io.waybill.server.facade;

import io.waybill.JobId;
import io.waybill.ScheduleRecord;
import io.waybill.Schedules;
import io.waybill.server.schedule.ScheduleController;
import io.waybill.server.security.caller.Caller;
import io.waybill.server.security.caller.TransactionGuard;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.LocalBean;
import jakarta.ejb.Remote;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptors;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The facade for schedules. */
@Stateless
@LocalBean
@Remote(Schedules.class)
@Typed(SchedulesBean.class)
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class SchedulesBean implements Schedules {
  @Inject ScheduleController scheduleController;
  @Resource SessionContext context;

  @Override
  @Interceptors(TransactionGuard.class)
  public ScheduleRecord put(String name, Map<String, String> settings) {
    return scheduleController.putSchedule(name, settings, Caller.of(context));
  }

  @Override
  public ScheduleRecord get(String name) {
    return scheduleController.getSchedule(name, Caller.of(context));
  }

  @Override
  public List<ScheduleRecord> list() {
    return scheduleController.listSchedules(Caller.of(context));
  }

  @Override
  public List<Instant> preview(String cron, String zone, Instant after, int count) {
    return scheduleController.previewTimes(cron, zone, after, count);
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public JobId runNow(String name) {
    return scheduleController.runNow(name, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public ScheduleRecord pause(String name) {
    return scheduleController.pauseSchedule(name, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public ScheduleRecord resume(String name) {
    return scheduleController.resumeSchedule(name, Caller.of(context));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public void delete(String name) {
    scheduleController.deleteSchedule(name, Caller.of(context));
  }
}
