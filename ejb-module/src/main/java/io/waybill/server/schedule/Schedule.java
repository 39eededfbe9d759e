package io.waybill.server.schedule;

import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.ScheduleRecord;
import io.waybill.WaybillException;
import io.waybill.server.security.caller.Caller;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule and its execution state.
 *
 * @param nextRun null while it is paused
 * @param unsentRun a run that has been planned, until its job is known to be in the broker
 */
record Schedule(
    String name,
    ScheduleDefinition definition,
    @Nullable Instant nextRun,
    @Nullable Instant unsentRun,
    @Nullable JobId lastJob,
    @Nullable String skipReason) {
  private static final int UPCOMING_RUN_COUNT = 5;

  static Schedule create(String name, ScheduleDefinition definition, Instant now) {
    return new Schedule(name, definition, definition.cron().getNextTime(now), null, null, null);
  }

  Schedule withDefinition(ScheduleDefinition newDefinition, Instant now) {
    Instant next =
        nextRun == null || newDefinition.hasSameFireTimes(definition)
            ? nextRun
            : newDefinition.cron().getNextTime(now);
    return new Schedule(name, newDefinition, next, unsentRun, lastJob, skipReason);
  }

  Schedule asPaused() {
    return withNextRun(null);
  }

  Schedule asResumed(Instant now) {
    return nextRun == null ? withNextRun(definition.cron().getNextTime(now)) : this;
  }

  boolean isDue(Instant now) {
    return nextRun != null && !nextRun.isAfter(now);
  }

  /** Plans the run that is due. Later runs that are also due are coalesced into it. */
  Schedule planDueRun(Instant now, Predicate<JobId> isUnfinished) {
    Instant runTime = nextRun;
    Instant graceCutoff = now.minus(definition.grace());
    if (runTime == null || !isDue(now)) {
      return this;
    } else if (definition.skipsMissed() && runTime.isBefore(graceCutoff)) {
      return withNextRun(definition.cron().getNextTime(graceCutoff))
          .withSkippedRun(runTime, "it was missed");
    }
    Instant next = definition.cron().getNextTime(now);
    if (!definition.allowsOverlap() && lastJob != null && isUnfinished.test(lastJob)) {
      return withNextRun(next).withSkippedRun(runTime, "the job before it had not finished");
    }
    return new Schedule(name, definition, next, runTime, lastJob, skipReason);
  }

  Schedule withSentJob(JobId job) {
    return new Schedule(name, definition, nextRun, null, job, null);
  }

  Schedule withSkippedRun(Instant runTime, String reason) {
    return new Schedule(
        name,
        definition,
        nextRun,
        null,
        lastJob,
        "The run of %s was skipped: %s".formatted(runTime, reason));
  }

  private Schedule withNextRun(@Nullable Instant next) {
    return new Schedule(name, definition, next, unsentRun, lastJob, skipReason);
  }

  String getQueue() {
    return definition.job().queue();
  }

  /** Returns this schedule, or throws if {@code caller} lacks {@code right} on its queue. */
  Schedule requireRight(Caller caller, Right right) {
    if (!caller.hasRight(Right.VIEW, getQueue())) {
      throw WaybillException.forbidden(
          "%s may not view the queue of the schedule %s", caller.name(), name);
    }
    caller.requireRight(right, getQueue());
    return this;
  }

  ScheduleRecord toRecord(Caller caller) {
    var settings = new TreeMap<>(definition.settingsMap().values());
    if (!caller.hasRight(Right.VIEW_BODIES, getQueue())) {
      settings.keySet().removeIf(ScheduleDefinition::isContentKey);
    }
    List<Instant> runs =
        nextRun == null
            ? List.of()
            : Stream.iterate(nextRun, definition.cron()::getNextTime)
                .limit(UPCOMING_RUN_COUNT)
                .toList();
    return new ScheduleRecord(name, settings, nextRun == null, runs, lastJob, skipReason);
  }
}
