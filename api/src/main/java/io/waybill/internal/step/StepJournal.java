package io.waybill.internal.step;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.StepRecord;
import io.waybill.StepRecord.Kind;
import io.waybill.StepRecord.State;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's steps as one attempt knows them, and the limits on their number and size. */
final class StepJournal {
  private final Map<String, StepRecord> stepsByKey = new HashMap<>();
  private final InstantSource clock;
  private final int run;
  private Instant latestStart = Instant.EPOCH;
  private long resultBytes;

  StepJournal(List<StepRecord> storedSteps, int run, InstantSource clock) {
    this.run = run;
    this.clock = clock;
    storedSteps.forEach(this::putStep);
  }

  /** Returns null for a new step. Throws if it is one too many, or is stored with another kind. */
  @Nullable StepRecord findStep(String name, Kind kind) {
    StepRecord step = stepsByKey.get(Names.toKey(name));
    if (step == null && stepsByKey.size() >= Limits.STEPS_PER_JOB) {
      throw WaybillException.tooLarge(
          "the job has reached the limit of %d steps; continue in another job",
          Limits.STEPS_PER_JOB);
    } else if (step != null && step.kind() != kind) {
      throw WaybillException.conflict(
          "its kind is %s, and was %s in an earlier attempt; give it another name",
          kind, step.kind());
    }
    return step;
  }

  void putStep(StepRecord step) {
    resultBytes +=
        getResultSize(step) - getResultSize(stepsByKey.put(Names.toKey(step.name()), step));
    if (step.startedAt().isAfter(latestStart)) {
      latestStart = step.startedAt();
    }
  }

  /** Throws if the job cannot store a further result of this size. */
  void checkResultSize(long byteCount) {
    StepRules.checkSize(byteCount);
    if (resultBytes + byteCount > Limits.STEP_RESULTS_PER_JOB_BYTES) {
      throw WaybillException.tooLarge(
          "the job's step results together exceed the limit of %d MiB",
          Limits.STEP_RESULTS_PER_JOB_BYTES >> 20);
    }
  }

  /** Start times order the steps, so each is later than all before it, whatever the clock says. */
  StepRecord createStep(
      String name, Kind kind, State state, @Nullable Instant dueAt, @Nullable JobId job) {
    Instant now = clock.instant().truncatedTo(ChronoUnit.MICROS);
    latestStart = now.isAfter(latestStart) ? now : latestStart.plus(1, ChronoUnit.MICROS);
    return new StepRecord(name, kind, state, run, latestStart, null, dueAt, job, null, null, false);
  }

  StepRecord changeState(
      StepRecord step, State state, @Nullable Body result, @Nullable String error) {
    Duration elapsed = Duration.between(step.startedAt(), clock.instant());
    Duration duration = elapsed.isNegative() ? Duration.ZERO : elapsed;
    return new StepRecord(
        step.name(),
        step.kind(),
        state,
        run,
        step.startedAt(),
        state == State.WAITING ? null : duration,
        step.dueAt(),
        step.job(),
        result,
        error,
        false);
  }

  boolean isFromEarlierRun(StepRecord step) {
    return step.run() < run;
  }

  static StepRecord markCaught(StepRecord step) {
    return new StepRecord(
        step.name(),
        step.kind(),
        step.state(),
        step.run(),
        step.startedAt(),
        step.duration(),
        step.dueAt(),
        step.job(),
        null,
        step.error(),
        true);
  }

  private static long getResultSize(@Nullable StepRecord step) {
    Body result = step == null ? null : step.result();
    return result == null ? 0 : result.size();
  }
}
