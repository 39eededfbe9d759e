package io.waybill.internal.step;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.StepRecord.Kind;
import io.waybill.StepRecord.State;
import io.waybill.Verdict;
import io.waybill.WaybillException;
import io.waybill.internal.step.StepStore.StepTransaction;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Names;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs or replays the steps of one attempt. It belongs to the thread that calls the worker. */
final class StepRunner {
  private final StepStore store;
  private final StepGuard guard;
  private final StepJournal journal;
  private final InstantSource clock;
  private final Instant attemptStartedAt;
  private final Set<String> calledKeys = new HashSet<>();
  private final Map<String, Integer> handlerCounts = new HashMap<>();
  private @Nullable String runningStepName;

  /** The step whose exception the worker has just received. */
  private @Nullable StepRecord thrownStep;

  StepRunner(
      StepStore store, StepGuard guard, int run, InstantSource clock, Instant attemptStartedAt) {
    this.store = store;
    this.guard = guard;
    this.clock = clock;
    this.attemptStartedAt = attemptStartedAt;
    this.journal = new StepJournal(store.loadSteps(), run, clock);
  }

  @SuppressWarnings("unchecked") // The step has thrown this class before.
  <T extends @Nullable Object, E extends Exception> T runStep(
      String name, Class<T> type, Attempt.Step<T, E> code) throws E {
    StepRecord stored = beginCall(name, Kind.RUN);
    if (stored != null && stored.state() == State.SUCCEEDED) {
      return readResult(stored, type);
    } else if (stored != null && stored.caught()) {
      calledKeys.remove(Names.toKey(name));
      switch (guard.callGuarded(name, () -> StepErrors.recreateException(stored))) {
        case Error error -> throw error;
        case Throwable exception -> throw (E) exception;
      }
    }
    StepRecord running = journal.createStep(name, Kind.RUN, State.RUNNING, null, null);
    journal.putStep(running);
    runningStepName = name;
    try (StepTransaction transaction = guard.callGuarded(name, () -> store.beginStep(running))) {
      T value = code.call();
      guard.checkNoVerdict();
      StepRecord succeeded = toSucceeded(running, () -> Body.of(value));
      // The first attempt gets the same value as a replay, and a type that cannot be read fails
      // now.
      T result = readResult(succeeded, type);
      guard.runGuarded(name, () -> transaction.commit(succeeded));
      journal.putStep(succeeded);
      return result;
    } catch (Exception | Error thrown) {
      if (!(thrown instanceof Verdict verdict && verdict.kind() == Verdict.Kind.SNOOZE)) {
        saveFailure(running, StepErrors.formatException(thrown));
      }
      throw thrown;
    } finally {
      runningStepName = null;
    }
  }

  void sleep(String name, Duration duration) {
    StepRecord stored = beginCall(name, Kind.SLEEP);
    if (stored != null && stored.state() == State.SUCCEEDED) {
      return;
    }
    StepRecord step = stored == null ? createWait(name, Kind.SLEEP, duration) : stored;
    Duration remaining = Duration.between(clock.instant(), Objects.requireNonNull(step.dueAt()));
    if (remaining.isPositive()) {
      throw suspendJob(step, stored, remaining);
    }
    saveStep(journal.changeState(step, State.SUCCEEDED, Body.NONE, null));
  }

  <T> Optional<T> awaitSignal(String name, Class<T> type, Duration timeout) {
    StepRecord stored = beginCall(name, Kind.SIGNAL);
    if (stored != null && stored.state() == State.SUCCEEDED) {
      return Optional.of(readSignal(stored, type));
    } else if (stored != null && stored.state() == State.TIMED_OUT) {
      return Optional.empty();
    }
    StepRecord step = stored == null ? createWait(name, Kind.SIGNAL, timeout) : stored;
    SignalRecord signal = guard.callGuarded(name, () -> store.findSignal(name));
    if (signal != null) {
      return Optional.of(
          completeWait(step, () -> requireBody(signal.body()), done -> readSignal(done, type)));
    }
    // Only an attempt that started after the deadline has seen every signal that came in time.
    if (stored == null || attemptStartedAt.isBefore(Objects.requireNonNull(step.dueAt()))) {
      throw suspendJob(step, stored, Duration.ZERO);
    }
    saveStep(journal.changeState(step, State.TIMED_OUT, null, null));
    return Optional.empty();
  }

  <T extends @Nullable Object> T awaitJob(String name, Job job, Class<T> type) {
    StepRecord stored = beginCall(name, Kind.JOB);
    if (stored == null) {
      throw sendAndSuspend(name, job);
    } else if (stored.state() == State.SUCCEEDED) {
      return readResult(stored, type);
    }
    JobId id = Objects.requireNonNull(stored.job());
    if (stored.caught()) {
      return StepErrors.parseOutcome(id, stored).as(type);
    }
    Outcome outcome = guard.callGuarded(name, () -> store.findOutcome(id));
    if (outcome instanceof Outcome.Succeeded(_, Body result, _)) {
      try (result) {
        return completeWait(
            stored, () -> type == Void.class ? Body.NONE : result, done -> readResult(done, type));
      }
    } else if (outcome instanceof Outcome.TimedOut) {
      throw suspendJob(stored, stored, Duration.ZERO);
    } else if (journal.isFromEarlierRun(stored)) {
      throw sendAndSuspend(name, job);
    }
    saveFailure(stored, StepErrors.formatOutcome(outcome));
    return outcome.as(type);
  }

  /** A handler is named by its destination, so that its body may differ between attempts. */
  void addHandler(Job handler) {
    String prefix =
        "%sonFailure %s/%s"
            .formatted(
                runningStepName == null ? "" : runningStepName + ": ",
                handler.queue(),
                handler.action());
    int count = handlerCounts.merge(Names.toKey(prefix), 1, Integer::sum);
    String name = count == 1 ? prefix : prefix + " " + count;
    guard.runGuarded(
        name,
        () -> {
          StepRecord stored = journal.findStep(name, Kind.HANDLER);
          // A step that runs again replaces its handlers, since their work may be rolled back.
          if (stored == null || stored.result() == null || runningStepName != null) {
            StepRecord step = journal.createStep(name, Kind.HANDLER, State.RUNNING, null, null);
            StepRecord saved = journal.changeState(step, State.SUCCEEDED, Body.NONE, null);
            store.saveHandler(saved, handler);
            journal.putStep(saved);
          }
        });
  }

  /** Validates a call, and returns the step that an earlier call has stored. */
  private @Nullable StepRecord beginCall(String name, Kind kind) {
    String key = Names.toKey(name);
    if (runningStepName != null) {
      throw guard.failJob(
          name, "it is inside step \"%s\", and steps cannot nest".formatted(runningStepName));
    } else if (!calledKeys.add(key)) {
      throw guard.failJob(
          name, "the name is used twice; in a loop, add the index or the item's id to it");
    }
    StepRecord caught = thrownStep;
    thrownStep = null;
    // Later steps depend on the failure, so the failed step must not run again.
    if (caught != null && !Names.toKey(caught.name()).equals(key)) {
      saveStep(StepJournal.markCaught(caught));
    }
    if (kind == Kind.RUN) {
      handlerCounts.keySet().removeIf(prefix -> prefix.startsWith(key + ": "));
    }
    return guard.callGuarded(name, () -> journal.findStep(name, kind));
  }

  private StepRecord createWait(String name, Kind kind, Duration duration) {
    Instant dueAt =
        guard.callGuarded(name, () -> clock.instant().plus(Durations.requireInRange(duration)));
    return journal.createStep(name, kind, State.WAITING, dueAt, null);
  }

  private Verdict suspendJob(StepRecord step, @Nullable StepRecord stored, Duration delay) {
    if (stored == null || stored.state() != State.WAITING || journal.isFromEarlierRun(stored)) {
      saveStep(journal.changeState(step, State.WAITING, null, null));
    }
    return guard.suspendJob(step, delay);
  }

  private Verdict sendAndSuspend(String name, Job job) {
    StepRecord step =
        guard.callGuarded(
            name,
            () ->
                store.sendJob(
                    job, id -> journal.createStep(name, Kind.JOB, State.WAITING, null, id)));
    return guard.suspendJob(step, Duration.ZERO);
  }

  private <T extends @Nullable Object> T completeWait(
      StepRecord step, Supplier<Body> body, Function<StepRecord, T> reader) {
    try {
      StepRecord succeeded = toSucceeded(step, body);
      T value = reader.apply(succeeded);
      saveStep(succeeded);
      return value;
    } catch (Verdict verdict) {
      saveFailure(step, StepErrors.formatException(verdict));
      throw verdict;
    }
  }

  private StepRecord toSucceeded(StepRecord step, Supplier<Body> conversion) {
    return guard.callGuarded(
        step.name(),
        () -> {
          Body result = conversion.get();
          journal.checkResultSize(result.size());
          return journal.changeState(step, State.SUCCEEDED, StepRules.copyToMemory(result), null);
        });
  }

  private void saveStep(StepRecord step) {
    guard.runGuarded(step.name(), () -> store.saveStep(step));
    journal.putStep(step);
  }

  // The worker may call the step again under the same name.
  private void saveFailure(StepRecord step, String error) {
    thrownStep = journal.changeState(step, State.FAILED, null, error);
    calledKeys.remove(Names.toKey(step.name()));
    try {
      store.saveStep(thrownStep);
    } catch (Verdict _) {
      // A step without this record runs again too, and the worker must get its own exception.
    }
    journal.putStep(thrownStep);
  }

  @SuppressWarnings("NullAway") // T is nullable if the step returned null.
  private <T extends @Nullable Object> T readResult(StepRecord step, Class<T> type) {
    return guard.callGuarded(
        step.name(),
        () -> {
          if (type == Void.class) {
            return null;
          }
          Body result = requireBody(step.result());
          return result.kind() == Body.Kind.NONE && type != Body.class ? null : result.as(type);
        });
  }

  private <T> T readSignal(StepRecord step, Class<T> type) {
    return guard.callGuarded(step.name(), () -> requireBody(step.result()).as(type));
  }

  private static Body requireBody(@Nullable Body body) {
    if (body == null) {
      throw WaybillException.notFound(
          "its result was removed after the queue's keepBodies; restart the job from this step");
    }
    return body;
  }
}
