package io.waybill.engine.dispatch;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.StepRecord;
import io.waybill.Verdict;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.engine.adapter.RoutingTable;
import io.waybill.engine.adapter.WorkerUnavailableException;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.step.JobStepStore;
import io.waybill.engine.step.StepConditions;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.binding.BodyBindingException;
import io.waybill.internal.policy.AttemptError;
import io.waybill.internal.policy.FailureDecision;
import io.waybill.internal.policy.FailurePolicy;
import io.waybill.internal.policy.StartConditions;
import io.waybill.internal.policy.StartDecision;
import io.waybill.internal.policy.StartPolicy;
import io.waybill.internal.text.Durations;
import io.waybill.wire.message.HoldCondition;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionManager;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Applies the start policy, calls the handler, and applies the failure policy if it throws. */
final class JobExecutor implements SlotExecutor {
  private static final System.Logger LOG = System.getLogger(JobExecutor.class.getName());
  private static final long RECHECK_DELAY_MILLIS = 500;
  private static final int TRANSACTION_TIMEOUT_MARGIN_SECONDS = 60;

  private final NodeContext node;
  private final QueueContext context;
  private final CrashTracker.Slot crashSlot;
  private volatile @Nullable RunningAttempt currentAttempt;
  private long durationNanos;

  JobExecutor(NodeContext node, QueueContext context) {
    this.node = node;
    this.context = context;
    this.crashSlot = node.crashTracker().acquireSlot();
  }

  @Override
  public long execute(PrefetchedJob job, QueueDefinition queue, RoutingTable routes) {
    durationNanos = 0;
    try {
      startOrSkip(job, queue, routes);
    } catch (RuntimeException | Error e) {
      LOG.log(
          Level.WARNING,
          "Dispatch of job %s failed; returning it to queue %s"
              .formatted(job.metadata.id(), queue.name()),
          e);
      context.source().release(List.of(job.delivery));
    }
    return durationNanos;
  }

  @Override
  public boolean reportProgress(BrokerTransaction transaction) {
    RunningAttempt attempt = currentAttempt;
    return attempt != null && attempt.reportProgress(transaction);
  }

  @Override
  public void close() {
    crashSlot.close();
  }

  private void startOrSkip(PrefetchedJob job, QueueDefinition queue, RoutingTable routes) {
    if (job.delivery.isConsumerClosed()) {
      job.delivery.complete();
      return;
    }
    JobId id = job.metadata.id();
    JobTransitions transitions = job.getTransitions(queue, context.clock());
    // An item gets here only if it was queued before the broker knew that its queue collects.
    StartConditions conditions =
        context
            .getStartConditions(queue.name(), job.metadata)
            .withBatchItem(queue.settings().collects() && !job.metadata.headers().isBatch())
            .withCrashLimitReached(node.crashTracker().hasReachedCrashLimit(id));
    StartDecision decision = StartPolicy.decide(conditions);
    var steps = new JobStepStore(node.steps(), job.delivery, job.metadata, queue);
    try {
      // A cancel or move sends no failure handler, and must not wait for the database.
      if (conditions.controlRequest() == null) {
        steps.restoreHandlers();
      }
    } catch (Verdict snooze) {
      // A new message would hide that this one may have started before.
      if (queue.settings().flag(Setting.NEVER_REPEAT)) {
        releaseAfterDelay(job);
      } else {
        reschedule(job, transitions, job.metadata.attempt(), snooze.delay());
      }
      return;
    }
    transitions = transitions.withJob(steps.getJob());
    switch (decision) {
      case StartDecision.Start _ ->
          start(job, transitions, routes.selectHandler(job.metadata.action()), steps);
      case StartDecision.Skip skip -> {
        if (skip instanceof StartDecision.Stop stop && stop.state() == JobState.INTERRUPTED) {
          node.crashTracker().clearCrashCount(id);
        }
        commit(job, transitions.applyDecision(skip), !(skip instanceof StartDecision.Expire));
      }
    }
  }

  private void start(
      PrefetchedJob job,
      JobTransitions transitions,
      @Nullable ActionHandler handler,
      JobStepStore steps) {
    if (handler == null || !handler.tryBeginCall()) {
      postpone(job, transitions);
      return;
    }
    boolean neverRepeat = transitions.settings().flag(Setting.NEVER_REPEAT);
    boolean suspect = CrashTracker.isRedeliveredAfterNodeLosses(job.delivery) && node.clustered();
    if (suspect) {
      node.crashTracker().redeliveredJobLock.lock();
    }
    try {
      if ((neverRepeat || suspect) && !job.claimed) {
        try {
          job.claimed = node.startClaims().claimStart(job.metadata, job.delivery.sequence());
        } catch (RuntimeException databaseUnavailable) {
          releaseAfterDelay(job);
          return;
        }
        if (!job.claimed) {
          String reason =
              neverRepeat
                  ? "An earlier attempt was interrupted on queue %s, which has neverRepeat=true"
                      .formatted(transitions.queue())
                  : "Three nodes were lost while they held this job, and the last was running it";
          commit(job, transitions.toStopped(JobState.INTERRUPTED, reason), true);
          return;
        }
      }
      runAttempt(job, handler, transitions, steps);
    } finally {
      handler.endCall();
      if (suspect) {
        node.crashTracker().redeliveredJobLock.unlock();
      }
    }
  }

  private void runAttempt(
      PrefetchedJob job, ActionHandler handler, JobTransitions transitions, JobStepStore steps) {
    var attempt =
        new RunningAttempt(
            transitions, job.delivery.decodeError(), node.name(), context.controlRequests(), steps);
    Thread thread = Thread.currentThread();
    ClassLoader previousClassLoader = thread.getContextClassLoader();
    crashSlot.recordStart(job.metadata.id());
    currentAttempt = attempt;
    thread.setContextClassLoader(handler.getClassLoader());
    Body result;
    try {
      if (handler.isTransactional()) {
        callInTransaction(job, handler, attempt, transitions.settings());
        context.breaker().recordSuccess();
        job.delivery.complete();
        return;
      }
      result = attempt.callHandler(handler);
    } catch (WorkerUnavailableException notStarted) {
      postpone(job, transitions);
      return;
    } catch (Throwable thrown) {
      handleFailure(job, transitions, attempt, thrown);
      return;
    } finally {
      thread.setContextClassLoader(previousClassLoader);
      currentAttempt = null;
      durationNanos = attempt.getDurationNanos();
      crashSlot.recordEnd(job.metadata.id());
    }
    context.breaker().recordSuccess();
    commit(job, attempt.finish(null).toSucceeded(result), attempt.wasSlow());
  }

  private void callInTransaction(
      PrefetchedJob job, ActionHandler handler, RunningAttempt attempt, QueueSettings settings)
      throws Throwable {
    TransactionManager transactionManager = node.transactionManager();
    // The queue's time limit must end the attempt before the transaction times out.
    transactionManager.setTransactionTimeout(
        (int) settings.duration(Setting.TIME_LIMIT).toSeconds()
            + TRANSACTION_TIMEOUT_MARGIN_SECONDS);
    transactionManager.begin();
    try {
      Body result = attempt.callHandler(handler);
      if (transactionManager.getStatus() == Status.STATUS_MARKED_ROLLBACK) {
        throw new Verdict(
            Verdict.Kind.RETRY, "The worker marked its transaction for rollback", Duration.ZERO);
      }
      node.jtaCommitter()
          .commit(attempt.finish(null).toSucceeded(result).addAcknowledgement(job.delivery));
      transactionManager.commit();
    } finally {
      if (transactionManager.getStatus() != Status.STATUS_NO_TRANSACTION) {
        transactionManager.rollback();
      }
      transactionManager.setTransactionTimeout(0);
    }
  }

  private void handleFailure(
      PrefetchedJob job, JobTransitions transitions, RunningAttempt attempt, Throwable thrown) {
    Verdict verdict = attempt.findVerdict(thrown);
    AttemptError error = AttemptError.of(thrown, verdict);
    int attemptNumber = job.metadata.attempt();
    FailureDecision decision =
        FailurePolicy.decide(
            error,
            transitions.settings(),
            attemptNumber,
            context.controlRequests().find(transitions.queue(), job.metadata),
            FailurePolicy.nextJitter());
    switch (decision) {
      case FailureDecision.Stop(JobState state, String reason) ->
          commit(job, attempt.finish(null).toStopped(state, reason), true);
      case FailureDecision.Snooze(Duration delay) -> suspendJob(job, attempt, delay, verdict);
      // A bad body says nothing about the worker's health, so the breaker does not count it.
      case FailureDecision.Fail _ when error instanceof AttemptError.InvalidBody -> {
        var failure = Failure.of(BodyBindingException.TYPE, String.valueOf(thrown.getMessage()));
        commit(job, attempt.finish(failure).toFailed(failure), true);
      }
      case FailureDecision.Fail _ -> {
        Failure failure = recordFailure(attempt, verdict == null ? thrown : verdict);
        commit(job, attempt.finish(failure).toFailed(failure), attempt.wasSlow());
      }
      case FailureDecision.Retry(Duration delay) -> {
        Failure failure = recordFailure(attempt, verdict == null ? thrown : verdict);
        reschedule(job, attempt.finish(failure), attemptNumber + 1, delay);
      }
    }
  }

  /** Ends the attempt without counting it, for a snooze or a step that waits. */
  private void suspendJob(
      PrefetchedJob job, RunningAttempt attempt, Duration delay, @Nullable Verdict verdict) {
    int attemptNumber = job.metadata.attempt();
    StepRecord step = attempt.getAwaitedStep();
    if (step == null) {
      String reason =
          verdict != null && attempt.hasStepVerdict() ? ". " + verdict.getMessage() : "";
      attempt.log("Snoozed for " + Durations.format(delay) + reason);
      reschedule(job, attempt.finish(null), attemptNumber, delay);
      return;
    }
    HoldCondition.Await condition = StepConditions.findCondition(job.metadata.id(), step);
    // Due times are truncated to milliseconds, and a sleep that woke early would suspend again.
    if (condition == null) {
      reschedule(job, attempt.finish(null), attemptNumber, delay.plusMillis(2));
    } else {
      commit(job, attempt.finish(null).holdJob(condition), true);
    }
  }

  private Failure recordFailure(RunningAttempt attempt, Throwable cause) {
    Failure failure = attempt.toFailure(cause);
    context.breaker().recordFailure(failure);
    return failure;
  }

  private void reschedule(
      PrefetchedJob job, JobTransitions transitions, int attempt, Duration delay) {
    commit(job, transitions.resumeJob(attempt, delay), true);
  }

  /** For a job whose worker was undeployed after the job was prefetched. */
  private void postpone(PrefetchedJob job, JobTransitions transitions) {
    if (job.claimed) {
      // This message's only start is claimed, so the job needs a new message.
      reschedule(job, transitions, job.metadata.attempt(), Duration.ZERO);
    } else {
      context.source().release(List.of(job.delivery));
    }
  }

  /** For a job that needs the database while it is down. */
  private void releaseAfterDelay(PrefetchedJob job) {
    // The broker delivers a released job again at once, so the slot waits first.
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RECHECK_DELAY_MILLIS));
    context.source().release(List.of(job.delivery));
  }

  private void commit(PrefetchedJob job, BrokerTransaction transaction, boolean synchronous) {
    context
        .groupCommit()
        .add(job.delivery, transaction, synchronous || job.claimed || transaction.hasMessages());
  }
}
