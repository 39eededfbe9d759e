package io.waybill;

import io.waybill.internal.text.Names;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A job's state. Outside Java, the names are written in lower case. */
public enum JobState {
  /** Due at a later time. */
  SCHEDULED,
  /** Due, and not started. */
  WAITING,
  /** Delivered to a worker or a consumer. */
  RUNNING,
  /** Between a failed attempt and the next. */
  RETRYING,
  /** Completed successfully. */
  SUCCEEDED,
  /** All attempts failed, or its worker called {@link Attempt#giveUp}. */
  FAILED,
  /** Not started within its time to live. */
  EXPIRED,
  /** Stopped by an operator or rejected by its worker. */
  CANCELLED,
  /** Interrupted by a crash, and not safe to repeat. */
  INTERRUPTED;

  private static final Map<String, JobState> BY_TEXT =
      Arrays.stream(values()).collect(Collectors.toMap(JobState::toString, state -> state));

  private final String text = name().toLowerCase(Locale.ROOT);

  /** Parses a state, ignoring case. */
  public static JobState parse(String text) {
    JobState state = BY_TEXT.get(Names.toKey(text));
    if (state != null) {
      return state;
    }
    throw WaybillException.invalid(
        "\"%s\" is not a state; use one of %s", text, Arrays.toString(values()));
  }

  /** Whether only an operator can make the job run again. */
  public boolean isFinished() {
    return compareTo(SUCCEEDED) >= 0;
  }

  /** Whether the job stays in this state until an operator retries or dismisses it. */
  public boolean isFailure() {
    return this == FAILED || this == INTERRUPTED;
  }

  @Override
  public String toString() {
    return text;
  }
}
