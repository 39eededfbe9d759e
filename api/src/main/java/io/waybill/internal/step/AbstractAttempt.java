package io.waybill.internal.step;

import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.StepRecord;
import io.waybill.Verdict;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The verdicts and steps of an attempt, on a server and in the test kit. */
public abstract class AbstractAttempt implements Attempt {
  private final Thread workerThread = Thread.currentThread();
  private final StepGuard guard = new StepGuard();
  private final StepStore store;
  private final int run;
  private final InstantSource clock;
  private final Instant startedAt;
  private volatile @Nullable Verdict verdict;
  private @Nullable StepRunner runner;

  /** Must be called on the thread that calls the worker. */
  protected AbstractAttempt(StepStore store, int run, InstantSource clock) {
    this.store = store;
    this.run = run;
    this.clock = clock;
    this.startedAt = clock.instant();
  }

  /** Whether the job represents a batch. */
  protected abstract boolean isBatch();

  /** Called before each step. It may throw to stop the worker. */
  protected void beforeStep() {}

  /** When the attempt started. */
  protected final Instant getStartedAt() {
    return startedAt;
  }

  /** Whether the attempt has a verdict, which applies even if the worker does not throw it. */
  public final boolean hasVerdict() {
    return verdict != null || guard.hasVerdict();
  }

  /** Whether a step has ended the attempt. */
  public final boolean hasStepVerdict() {
    return guard.hasVerdict();
  }

  /** Returns the verdict of an attempt whose worker threw {@code thrown}, or returned if null. */
  public final @Nullable Verdict findVerdict(@Nullable Throwable thrown) {
    Verdict stepVerdict = guard.findVerdict(thrown);
    if (stepVerdict != null) {
      return stepVerdict;
    }
    return thrown instanceof Verdict thrownVerdict ? thrownVerdict : verdict;
  }

  /** After {@link #findVerdict}: the step in which the job is suspended, or null. */
  public final @Nullable StepRecord getAwaitedStep() {
    return guard.getAwaitedStep();
  }

  @Override
  public final Verdict giveUp(String reason) {
    return recordVerdict(new Verdict(Verdict.Kind.GIVE_UP, reason, Duration.ZERO));
  }

  @Override
  public final Verdict reject(String reason) {
    return recordVerdict(new Verdict(Verdict.Kind.REJECT, reason, Duration.ZERO));
  }

  @Override
  public final Verdict snooze(Duration delay) {
    return recordVerdict(
        new Verdict(Verdict.Kind.SNOOZE, "Snoozed", Durations.requireInRange(delay)));
  }

  private Verdict recordVerdict(Verdict newVerdict) {
    verdict = newVerdict;
    return newVerdict;
  }

  @Override
  public final <T extends @Nullable Object, E extends Exception> T runStep(
      String name, Class<T> type, Step<T, E> step) throws E {
    return beginStep(name).runStep(name.strip(), type, step);
  }

  @Override
  @SuppressWarnings("NullAway") // The only value of Void is null.
  public final <E extends Exception> void runStep(String name, VoidStep<E> step) throws E {
    this.<Void, E>runStep(
        name,
        Void.class,
        () -> {
          step.run();
          return null;
        });
  }

  @Override
  public final void sleep(String name, Duration duration) {
    beginStep(name).sleep(name.strip(), duration);
  }

  @Override
  public final <T> Optional<T> awaitSignal(String name, Class<T> type, Duration timeout) {
    return beginStep(name).awaitSignal(name.strip(), type, timeout);
  }

  @Override
  public final <T extends @Nullable Object> T awaitJob(String name, Job job, Class<T> type) {
    return beginStep(name).awaitJob(name.strip(), job, type);
  }

  @Override
  public final void onFailure(Job handler) {
    getRunner("onFailure").addHandler(handler);
  }

  private StepRunner beginStep(String name) {
    StepRunner stepRunner = getRunner(name);
    guard.runGuarded(name, () -> StepRules.requireValidName(name));
    if (isBatch()) {
      // A replay would skip the items that a step has read, and so lose their outcomes.
      throw guard.failJob(name, "a batch cannot have steps; send a job that has them");
    }
    beforeStep();
    return stepRunner;
  }

  private StepRunner getRunner(String stepName) {
    if (!workerThread.equals(Thread.currentThread())) {
      throw WaybillException.conflict(
          "Step \"%s\" must be called on the worker's thread; use a job group for parallel work",
          stepName);
    }
    guard.checkNoVerdict();
    if (runner == null) {
      runner =
          guard.callGuarded(stepName, () -> new StepRunner(store, guard, run, clock, startedAt));
    }
    return runner;
  }
}
