package io.waybill.server.schedule;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.job.send.JobSender;
import io.waybill.server.runtime.cluster.Cluster;
import io.waybill.server.runtime.cluster.ReplicatedCache;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.server.security.caller.Caller;
import io.waybill.server.settings.SettingsMap;
import io.waybill.wire.message.PeerSubject;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;

/**
 * Stores the schedules and sends their jobs. A run is persisted before it is sent, and is sent with
 * an idempotency key, so a crash at any point produces exactly one job.
 */
@ApplicationScoped
public class CronScheduler implements PeriodicTask {
  private static final int MAX_SCHEDULES = 1000;
  private static final Caller SCHEDULER_CALLER = Caller.ofApplication("schedule");

  @Inject ScheduleRepository repository;
  @Inject JobSender jobSender;
  @Inject JobRepository jobRepository;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject Cluster cluster;
  @Inject TimeSource clock;

  private final Map<String, Schedule> schedules = new ConcurrentSkipListMap<>();

  private ReplicatedCache replicatedCache;

  @PostConstruct
  void initialize() {
    replicatedCache = cluster.createCache(PeerSubject.RELOAD_SCHEDULES, this::reloadSchedules);
  }

  public void loadSchedules() {
    replicatedCache.load();
  }

  private void reloadSchedules() {
    Map<String, Schedule> stored = new HashMap<>();
    repository
        .findSchedules()
        .forEach(schedule -> stored.put(Names.toKey(schedule.name()), schedule));
    schedules.putAll(stored);
    schedules.keySet().retainAll(stored.keySet());
  }

  Collection<Schedule> listSchedules() {
    return schedules.values();
  }

  Schedule getSchedule(String name) {
    Schedule schedule = schedules.get(Names.toKey(name));
    if (schedule == null) {
      throw WaybillException.notFound("There is no schedule %s", name);
    }
    return schedule;
  }

  Schedule putSchedule(String name, Map<String, String> settings, Caller caller) {
    return replicatedCache.callUpdate(() -> {
      if (schedules.containsKey(Names.toKey(name))) {
        return updateSchedule(
            name,
            previous ->
                previous.withDefinition(
                    validateDefinition(
                        previous.name(),
                        previous.requireRight(caller, Right.ADMINISTER).definition().settingsMap(),
                        settings,
                        caller),
                    clock.instant()));
      } else if (schedules.size() >= MAX_SCHEDULES) {
        throw WaybillException.tooLarge("There can be no more than %d schedules", MAX_SCHEDULES);
      }
      String newName = Names.requireValid(name);
      return saveSchedule(
          Schedule.create(
              newName,
              validateDefinition(newName, SettingsMap.EMPTY, settings, caller),
              clock.instant()));
    });
  }

  private ScheduleDefinition validateDefinition(
      String name, SettingsMap previous, Map<String, String> settings, Caller caller) {
    ScheduleDefinition definition =
        ScheduleDefinition.of(
            name, previous.withChanges(settings, ScheduleDefinition.SETTING_KEYS));
    Job job = definition.job();
    caller
        .requireRight(Right.ADMINISTER, job.queue())
        .requireSend(job.queue(), job.action(), job.properties());
    String address =
        definition.settingsMap().parseValue("queue", "", queue -> jobSender.resolveAddress(job));
    jobSender.createMetadata(definition.createJob(clock.instant()), address, SCHEDULER_CALLER);
    return definition;
  }

  Schedule updateSchedule(String name, UnaryOperator<Schedule> update) {
    return replicatedCache.callUpdate(
        () -> saveSchedule(update.apply(sendPendingRun(getSchedule(name)))));
  }

  JobId runNow(String name, Caller operator) {
    return replicatedCache.callUpdate(() -> {
      Schedule schedule = sendPendingRun(getSchedule(name));
      JobId job = jobSender.sendAll(List.of(schedule.definition().job()), operator).getFirst();
      try {
        saveSchedule(schedule.withSentJob(job));
      } catch (WaybillException databaseDown) {
        // The job has been sent. Reporting an error now could make the operator run it twice.
        schedules.put(Names.toKey(name), schedule.withSentJob(job));
      }
      return job;
    });
  }

  void deleteSchedule(String name) {
    replicatedCache.runUpdate(() -> {
      repository.deleteSchedule(getSchedule(name));
      schedules.remove(Names.toKey(name));
    });
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onLeader("send-scheduled-jobs", TaskSchedule.SHORT_PERIOD);
  }

  @Override
  public void runTask() {
    Instant now = clock.instant();
    if (listSchedules().stream()
        .anyMatch(schedule -> schedule.unsentRun() != null || schedule.isDue(now))) {
      replicatedCache.runUpdate(() -> schedules.keySet().forEach(this::advanceSchedule));
    }
  }

  private void advanceSchedule(String key) {
    Schedule stored = schedules.get(key);
    if (stored != null) {
      Schedule schedule = sendPendingRun(stored);
      Instant now = clock.instant();
      if (schedule.isDue(now)) {
        sendPendingRun(saveSchedule(schedule.planDueRun(now, this::isUnfinished)));
      }
    }
  }

  private Schedule sendPendingRun(Schedule schedule) {
    Instant runTime = schedule.unsentRun();
    return runTime == null ? schedule : saveSchedule(sendRun(schedule, runTime));
  }

  private Schedule sendRun(Schedule schedule, Instant runTime) {
    try {
      return schedule.withSentJob(
          jobSender
              .sendAll(List.of(schedule.definition().createJob(runTime)), SCHEDULER_CALLER)
              .getFirst());
    } catch (WaybillException e) {
      if (e.reason() == WaybillException.Reason.UNAVAILABLE) {
        throw e;
      }
      return schedule.withSkippedRun(runTime, String.valueOf(e.getMessage()));
    }
  }

  private boolean isUnfinished(JobId job) {
    if (jobRepository.find(job).filter(row -> row.getJobState().isFinished()).isPresent()) {
      return false;
    }
    ledgerBarrier.flushOrThrow(new FlushScope.OfJob(job));
    return jobRepository.find(job).filter(row -> !row.getJobState().isFinished()).isPresent();
  }

  private Schedule saveSchedule(Schedule schedule) {
    repository.saveSchedule(schedule);
    schedules.put(Names.toKey(schedule.name()), schedule);
    return schedule;
  }
}
