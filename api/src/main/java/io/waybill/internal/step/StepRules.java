package io.waybill.internal.step;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.StepRecord;
import io.waybill.WaybillException;
import io.waybill.internal.binding.TextEncoding;
import io.waybill.internal.text.Strings;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Validates the names and sizes of steps and signals. Names are compared by {@link Names#toKey}.
 */
public final class StepRules {
  private StepRules() {}

  /** Returns {@code name} without surrounding whitespace, and throws unless it is valid. */
  public static String requireValidName(String name) {
    String stripped = name.strip();
    if (stripped.isEmpty()
        || stripped.length() > Limits.NAME_LENGTH
        || stripped.chars().anyMatch(Character::isISOControl)
        || TextEncoding.findUnpairedSurrogate(stripped) >= 0) {
      throw WaybillException.invalid(
          "\"%s\" cannot name a step or signal; use 1 to %d printable characters",
          Strings.truncate(name, 2 * Limits.NAME_LENGTH), Limits.NAME_LENGTH);
    }
    return stripped;
  }

  /** Throws if a step's result or a signal's body of {@code byteCount} bytes is too large. */
  public static void checkSize(long byteCount) {
    if (byteCount > Limits.STEP_RESULT_BYTES) {
      throw WaybillException.tooLarge(
          "%d bytes are more than the limit of %d KiB for a step's result or a signal",
          byteCount, Limits.STEP_RESULT_BYTES >> 10);
    }
  }

  /** Throws unless a job in {@code state}, which has {@code signalCount} signals, accepts one. */
  public static void checkAcceptsSignal(JobId id, JobState state, long signalCount) {
    if (state.isFinished()) {
      throw WaybillException.conflict(
          "Job %s cannot receive a signal: it has already ended as %s", id, state);
    } else if (signalCount >= Limits.SIGNALS_PER_JOB) {
      throw WaybillException.tooLarge(
          "Job %s has reached the limit of %d signals", id, Limits.SIGNALS_PER_JOB);
    }
  }

  /** Returns a body that stays readable after {@code body}, which may be in a file, is closed. */
  public static Body copyToMemory(Body body) {
    return body.kind() == Body.Kind.TEXT || body.kind() == Body.Kind.BYTES
        ? Body.of(body.kind(), body.contentType(), body.bytes())
        : body;
  }

  /** Returns the sleep that the job is suspended in, as having ended at {@code now}. */
  public static Optional<StepRecord> endSleep(List<StepRecord> steps, Instant now) {
    return steps.reversed().stream()
        .filter(step -> step.kind() == StepRecord.Kind.SLEEP)
        .filter(step -> step.state() == StepRecord.State.WAITING)
        .findFirst()
        .map(step ->
            new StepJournal(List.of(), step.run(), InstantSource.fixed(now))
                .changeState(step, StepRecord.State.SUCCEEDED, Body.NONE, null));
  }
}
