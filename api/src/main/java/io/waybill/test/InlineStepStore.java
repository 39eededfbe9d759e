package io.waybill.test;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.internal.step.StepRules;
import io.waybill.internal.step.StepStore;
import io.waybill.internal.step.StepStore.StepTransaction;
import io.waybill.internal.text.Names;
import io.waybill.internal.text.WorkflowProperties;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One job's steps and signals, in memory. The kit has no transactions and never crashes. */
final class InlineStepStore implements StepStore {
  private final SentJob job;
  private final Map<String, StepRecord> stepsByKey = new HashMap<>();
  private final Map<String, SignalRecord> signalsByKey = new LinkedHashMap<>();
  private final Map<String, Job> handlersByKey = new HashMap<>();
  private @Nullable TestWaybill waybill;

  /** The step in which the job is suspended, or null. */
  @Nullable StepRecord awaitedStep;

  InlineStepStore(SentJob job) {
    this.job = job;
  }

  /** Called before each attempt. */
  void beginAttempt(TestWaybill owner) {
    waybill = owner;
    awaitedStep = null;
  }

  void addSignal(String name, Body body, Instant now) {
    String validName = StepRules.requireValidName(name);
    StepRules.checkSize(body.size());
    StepRules.checkAcceptsSignal(job.id(), job.state, signalsByKey.size());
    signalsByKey.putIfAbsent(
        Names.toKey(name), new SignalRecord(validName, "test", now, StepRules.copyToMemory(body)));
  }

  List<SignalRecord> listSignals() {
    return List.copyOf(signalsByKey.values());
  }

  /** Whether the job waits for a signal or another job. A sleep is a due time instead. */
  boolean isHeld(Instant now) {
    StepRecord step = awaitedStep;
    return step != null
        && switch (step.kind()) {
          case SIGNAL -> findSignal(step.name()) == null && now.isBefore(getWakeTime());
          case JOB -> findOutcome(Objects.requireNonNull(step.job())) instanceof Outcome.TimedOut;
          case RUN, SLEEP, HANDLER -> false;
        };
  }

  /** When the current wait ends at the latest. */
  Instant getWakeTime() {
    Instant dueAt = awaitedStep == null ? null : awaitedStep.dueAt();
    return dueAt == null ? Instant.MAX : dueAt;
  }

  void endSleep(Instant now) {
    StepRules.endSleep(loadSteps(), now).ifPresent(this::saveStep);
  }

  @Override
  public List<StepRecord> loadSteps() {
    return stepsByKey.values().stream()
        .sorted(Comparator.comparing(StepRecord::startedAt))
        .toList();
  }

  @Override
  public @Nullable SignalRecord findSignal(String name) {
    return signalsByKey.get(Names.toKey(name));
  }

  @Override
  public Outcome findOutcome(JobId id) {
    return Objects.requireNonNull(waybill).job(id).outcome();
  }

  @Override
  public StepTransaction beginStep(StepRecord running) {
    return this::saveStep;
  }

  @Override
  public void saveStep(StepRecord step) {
    stepsByKey.put(Names.toKey(step.name()), step);
  }

  @Override
  public StepRecord sendJob(Job child, Function<JobId, StepRecord> stepFactory) {
    StepRecord step = stepFactory.apply(Objects.requireNonNull(waybill).send(child));
    saveStep(step);
    return step;
  }

  @Override
  public void saveHandler(StepRecord step, Job handler) {
    WorkflowProperties.checkHandler(handler);
    Job replaced = handlersByKey.put(Names.toKey(step.name()), handler);
    job.failureHandlers.removeIf(registered -> registered.equals(replaced));
    job.failureHandlers.add(handler);
    saveStep(step);
  }
}
