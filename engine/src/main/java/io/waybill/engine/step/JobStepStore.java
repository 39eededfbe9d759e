package io.waybill.engine.step;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.Setting;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.Verdict;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.Delivery;
import io.waybill.engine.client.StepBranch;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.inject.FacadeRegistry;
import io.waybill.internal.step.StepStore;
import io.waybill.internal.step.StepStore.StepTransaction;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.event.LedgerEvent.StepChanged;
import io.waybill.wire.message.JobMetadata;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one delivery. Each is written as a ledger event. The history is read only if the
 * broker cannot rule out an earlier step, so a new job makes no database call.
 */
public final class JobStepStore implements StepStore {
  private static final Duration IN_DOUBT_RECHECK_DELAY = Duration.ofSeconds(1);
  private static final Duration OUTAGE_RECHECK_DELAY = Duration.ofSeconds(3);

  private final StepContext context;
  private final Delivery delivery;
  private final QueueDefinition queue;
  private final InterruptGate interruptGate = new InterruptGate();
  private final AtomicReference<@Nullable StepChanged> unreportedStart = new AtomicReference<>();
  private volatile JobMetadata job;
  private @Nullable List<StepRecord> loadedSteps;
  private boolean isNewJob;

  /** Must be called on the thread that calls the worker. */
  public JobStepStore(
      StepContext context, Delivery delivery, JobMetadata job, QueueDefinition queue) {
    this.context = context;
    this.delivery = delivery;
    this.job = job;
    this.queue = queue;
  }

  /** The job, with the failure handlers that its steps have registered. */
  public JobMetadata getJob() {
    return job;
  }

  public InterruptGate getInterruptGate() {
    return interruptGate;
  }

  /** Returns the start of a step that is still running, once. May be called on any thread. */
  public @Nullable StepChanged takeUnreportedStart() {
    return unreportedStart.getAndSet(null);
  }

  /**
   * Adds the handlers that the job's message lacks after a crash or a manual retry, since the job
   * may end before its worker reaches a step. Throws a snooze if they cannot be read now.
   */
  public void restoreHandlers() {
    if (context.history().hasHandlers(queue.name(), job.action())) {
      loadSteps();
    }
  }

  @Override
  public List<StepRecord> loadSteps() {
    if (loadedSteps == null) {
      loadedSteps = callOrSnooze(() -> claimFirstStep() ? List.of() : readSteps());
      job = HandlerSteps.addHandlers(job, loadedSteps);
    }
    return loadedSteps;
  }

  private boolean claimFirstStep() {
    if (!delivery.firstMessage() || delivery.deliveryCount() > 1) {
      return false;
    }
    try {
      var claim = new BrokerCommand.ClaimFirstStep(job.id(), delivery.sequence());
      context.broker().commit(new BrokerTransaction().addCommand(claim));
      isNewJob = true;
    } catch (WaybillException _) {
      isNewJob = false;
    }
    return isNewJob;
  }

  private List<StepRecord> readSteps() {
    if (StepBranch.isInDoubt(context.broker(), job.id())) {
      throw new Verdict(
          Verdict.Kind.SNOOZE,
          "Waiting for XA recovery of a step's transaction",
          IN_DOUBT_RECHECK_DELAY);
    }
    // A branch is no longer listed once its commit has begun. The journal is sequential, so that
    // commit has completed when this durable one has.
    context
        .broker()
        .commit(new BrokerTransaction().addMessage(Addresses.LEDGER, Body.NONE, _ -> {}));
    return context.history().loadSteps(job.id());
  }

  // A signal for a new job is found when the job is held, which then releases it at once.
  @Override
  public @Nullable SignalRecord findSignal(String name) {
    return isNewJob ? null : callOrSnooze(() -> context.history().findSignal(job.id(), name));
  }

  @Override
  public Outcome findOutcome(JobId id) {
    return callOrSnooze(() -> context.history().findOutcome(id));
  }

  @Override
  public StepTransaction beginStep(StepRecord running) {
    boolean neverRepeat = queue.settings().flag(Setting.NEVER_REPEAT);
    if (neverRepeat) {
      // After a crash the operator must see which step may have had an effect.
      saveStep(running);
    } else {
      unreportedStart.set(StepChanged.of(job.id(), running));
    }
    if (context.broker().isInTransaction()) {
      return beginJtaTransaction();
    }
    return step -> commitRecord(step, neverRepeat ? Verdict.Kind.GIVE_UP : Verdict.Kind.RETRY);
  }

  private StepTransaction beginJtaTransaction() {
    return new JtaStepTransaction(context.broker(), job.id(), this::createRecord, interruptGate);
  }

  @Override
  public void saveStep(StepRecord step) {
    commitRecord(step, Verdict.Kind.RETRY);
  }

  @Override
  public StepRecord sendJob(Job child, Function<JobId, StepRecord> stepFactory) {
    String application = FacadeRegistry.findApplicationName();
    try (StepTransaction transaction = beginJtaTransaction()) {
      StepRecord step =
          stepFactory.apply(callOrSnooze(() -> context.history().sendJob(child, application)));
      transaction.commit(step);
      return step;
    }
  }

  @Override
  public void saveHandler(StepRecord step, Job handler) {
    StepRecord handlerStep =
        HandlerSteps.attachHandler(
            step,
            handler,
            context.history().resolveQueue(handler),
            FacadeRegistry.findApplicationName());
    JobMetadata jobWithHandler = HandlerSteps.addHandlers(job, List.of(handlerStep));
    callOrSnooze(() -> {
      context.history().markHasHandlers(queue.name(), job.action());
      return true;
    });
    job = jobWithHandler;
    saveStep(handlerStep);
  }

  private void commitRecord(StepRecord step, Verdict.Kind verdictOnFailure) {
    try {
      interruptGate.runUninterrupted(() -> context.broker().commit(createRecord(step)));
    } catch (WaybillException e) {
      throw new Verdict(
          verdictOnFailure,
          "Step \"%s\" could not be recorded as %s: %s"
              .formatted(step.name(), step.state(), e.getMessage()),
          Duration.ZERO);
    }
  }

  private BrokerTransaction createRecord(StepRecord step) {
    if (step.kind() == StepRecord.Kind.RUN) {
      unreportedStart.set(null);
    }
    return new BrokerTransaction()
        .addEvent(StepChanged.of(job.id(), step))
        .addCommand(new BrokerCommand.VerifyConsumer(delivery.consumer().getSessionName()));
  }

  /** An outage suspends the job without using an attempt. */
  private <T extends @Nullable Object> T callOrSnooze(Supplier<T> call) {
    try {
      return interruptGate.callUninterrupted(call);
    } catch (WaybillException e) {
      if (e.reason() != WaybillException.Reason.UNAVAILABLE) {
        throw e;
      }
      throw new Verdict(
          Verdict.Kind.SNOOZE, "Waiting for the history: " + e.getMessage(), OUTAGE_RECHECK_DELAY);
    }
  }
}
