package io.waybill.wire.codec;

import io.waybill.Body.Kind;
import io.waybill.JobState;
import io.waybill.StepRecord;
import java.util.List;

/** The stored numeric codes of enum values. Append to the lists, and never reorder them. */
public final class EnumCodes {
  private static final List<Kind> KINDS = List.of(Kind.NONE, Kind.TEXT, Kind.BYTES, Kind.MAP);
  private static final List<JobState> STATES =
      List.of(
          JobState.SCHEDULED,
          JobState.WAITING,
          JobState.RUNNING,
          JobState.RETRYING,
          JobState.SUCCEEDED,
          JobState.FAILED,
          JobState.EXPIRED,
          JobState.CANCELLED,
          JobState.INTERRUPTED);

  private static final List<StepRecord.Kind> STEP_KINDS =
      List.of(
          StepRecord.Kind.RUN,
          StepRecord.Kind.SLEEP,
          StepRecord.Kind.SIGNAL,
          StepRecord.Kind.JOB,
          StepRecord.Kind.HANDLER);
  private static final List<StepRecord.State> STEP_STATES =
      List.of(
          StepRecord.State.RUNNING,
          StepRecord.State.WAITING,
          StepRecord.State.SUCCEEDED,
          StepRecord.State.TIMED_OUT,
          StepRecord.State.FAILED,
          StepRecord.State.INTERRUPTED);

  private EnumCodes() {}

  public static int toCode(Kind kind) {
    return KINDS.indexOf(kind);
  }

  public static Kind toBodyKind(int code) {
    return KINDS.get(code);
  }

  public static int toCode(JobState state) {
    return STATES.indexOf(state);
  }

  public static JobState toJobState(int code) {
    return STATES.get(code);
  }

  public static int toKindCode(StepRecord.Kind kind) {
    return STEP_KINDS.indexOf(kind);
  }

  public static int toStateCode(StepRecord.State state) {
    return STEP_STATES.indexOf(state);
  }

  public static StepRecord.Kind toStepKind(int code) {
    return STEP_KINDS.get(code);
  }

  public static StepRecord.State toStepState(int code) {
    return STEP_STATES.get(code);
  }
}
