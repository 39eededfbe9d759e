package io.waybill.internal.step;

import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Outcome;
import io.waybill.StepRecord;
import io.waybill.WaybillException;
import io.waybill.internal.text.Strings;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/** Converts between a step's exception and {@link StepRecord#error}. */
final class StepErrors {
  private static final String SEPARATOR = ": ";

  private StepErrors() {}

  static String formatException(Throwable thrown) {
    return formatError(thrown.getClass().getName(), thrown.getMessage());
  }

  /** For an outcome that is neither {@code Succeeded} nor {@code TimedOut}. */
  static String formatOutcome(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Failed(_, String error) -> formatError(JobState.FAILED.toString(), error);
      case Outcome.Cancelled(_, String reason) ->
          formatError(JobState.CANCELLED.toString(), reason);
      case Outcome.Expired _ -> JobState.EXPIRED.toString();
      default -> JobState.INTERRUPTED.toString();
    };
  }

  /** The inverse of {@link #formatOutcome}. */
  static Outcome parseOutcome(JobId id, StepRecord step) {
    return switch (JobState.parse(getType(step))) {
      case FAILED -> new Outcome.Failed(id, getMessage(step));
      case CANCELLED -> new Outcome.Cancelled(id, getMessage(step));
      case EXPIRED -> new Outcome.Expired(id);
      default -> new Outcome.Interrupted(id);
    };
  }

  /** Returns a new exception of the class that the step threw, with the same message. */
  static Throwable recreateException(StepRecord step) {
    try {
      Class<? extends Throwable> type =
          Class.forName(getType(step), false, Thread.currentThread().getContextClassLoader())
              .asSubclass(Throwable.class);
      if (type == WaybillException.class) {
        return WaybillException.conflict("%s", getMessage(step));
      }
      try {
        return invokeConstructor(type.getDeclaredConstructor(String.class), getMessage(step));
      } catch (NoSuchMethodException _) {
        return invokeConstructor(type.getDeclaredConstructor());
      }
    } catch (ReflectiveOperationException | ClassCastException _) {
      throw WaybillException.conflict(
          "its exception %s was caught in an earlier attempt, and cannot be thrown again; give the"
              + " class a constructor that takes a String, or catch it inside the step",
          getType(step));
    }
  }

  private static Throwable invokeConstructor(
      Constructor<? extends Throwable> constructor, Object... arguments)
      throws ReflectiveOperationException {
    constructor.trySetAccessible();
    return constructor.newInstance(arguments);
  }

  private static String formatError(String type, @Nullable String message) {
    return message == null
        ? type
        : type + SEPARATOR + Strings.truncate(message, Limits.LINE_LENGTH);
  }

  private static String getType(StepRecord step) {
    return String.valueOf(step.error()).split(SEPARATOR, 2)[0];
  }

  private static String getMessage(StepRecord step) {
    String[] parts = String.valueOf(step.error()).split(SEPARATOR, 2);
    return parts.length == 1 ? "" : parts[1];
  }
}
