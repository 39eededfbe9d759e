package io.waybill.internal.step;

import io.waybill.Limits;
import io.waybill.StepRecord;
import io.waybill.Verdict;
import io.waybill.WaybillException;
import io.waybill.internal.text.Strings;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ends an attempt with a verdict that the worker cannot ignore: a suspension, a misuse of steps, or
 * a failure of the store. Every later step call throws it again.
 */
final class StepGuard {
  private static final int MAX_CAUSES = 20;

  private @Nullable Verdict verdict;
  private @Nullable StepRecord awaitedStep;

  /** Runs a call of the store. Invalid input fails the job, since a retry would not change it. */
  <T extends @Nullable Object> T callGuarded(String stepName, Supplier<T> call) {
    try {
      return call.get();
    } catch (Verdict thrown) {
      verdict = thrown;
      throw thrown;
    } catch (WaybillException e) {
      throw failJob(stepName, String.valueOf(e.getMessage()));
    }
  }

  void runGuarded(String stepName, Runnable call) {
    callGuarded(
        stepName,
        () -> {
          call.run();
          return true;
        });
  }

  Verdict failJob(String stepName, String reason) {
    return giveUp(
        "Step \"%s\": %s".formatted(Strings.truncate(stepName, Limits.NAME_LENGTH), reason));
  }

  private Verdict giveUp(String reason) {
    awaitedStep = null;
    verdict = new Verdict(Verdict.Kind.GIVE_UP, reason, Duration.ZERO);
    return verdict;
  }

  /** {@code delay} applies only to a sleep; other steps wait for their condition. */
  Verdict suspendJob(StepRecord step, Duration delay) {
    awaitedStep = step;
    verdict =
        new Verdict(Verdict.Kind.SNOOZE, "Suspended in step \"%s\"".formatted(step.name()), delay);
    return verdict;
  }

  /** Throws the verdict, if there is one. */
  void checkNoVerdict() {
    Verdict found = findVerdict(null);
    if (found != null) {
      throw found;
    }
  }

  boolean hasVerdict() {
    return verdict != null;
  }

  /** Returns the verdict, given what the worker threw; null if it went on without throwing. */
  @Nullable Verdict findVerdict(@Nullable Throwable thrown) {
    Verdict current = verdict;
    boolean swallowed =
        current != null
            && current.kind() == Verdict.Kind.SNOOZE
            && Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .noneMatch(current::equals);
    if (current == null || !swallowed || awaitedStep == null) {
      return current;
    }
    return failJob(
        awaitedStep.name(),
        "the worker swallowed the Verdict that suspends the job; let it propagate, and call no"
            + " step in a finally block");
  }

  @Nullable StepRecord getAwaitedStep() {
    return awaitedStep;
  }
}
