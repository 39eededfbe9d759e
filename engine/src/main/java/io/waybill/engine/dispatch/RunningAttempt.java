package io.waybill.engine.dispatch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobRecord.LogLine;
import io.waybill.JobRecord.Progress;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.Setting;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.step.JobStepStore;
import io.waybill.engine.transition.FailureMapper;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.internal.binding.BodyBindingException;
import io.waybill.internal.policy.ControlRequest;
import io.waybill.internal.step.AbstractAttempt;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Strings;
import io.waybill.security.account.SubmitterIds;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.event.LedgerEvent.StepChanged;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobMetadata;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One attempt while it runs. Its first report is delayed, so a short job costs one write. */
final class RunningAttempt extends AbstractAttempt {
  private static final long REPORT_INTERVAL_NANOS = 200_000_000;
  private static final ScopedValue<JobMetadata> CURRENT_JOB = ScopedValue.newInstance();

  private final JobTransitions transitions;
  private final @Nullable String bodyError;
  private final String nodeName;
  private final ControlRequestRegistry controlRequests;
  private final JobStepStore steps;
  private final long startNanos;
  private volatile boolean timedOut;
  private volatile boolean cancellationObserved;

  @GuardedBy("this")
  private long durationNanos;

  @GuardedBy("this")
  private long lastReportNanos;

  @GuardedBy("this")
  private boolean hasUnreportedChanges = true;

  /** False once the handler has returned, so that a timeout cannot interrupt the commit. */
  @GuardedBy("this")
  private boolean running = true;

  @GuardedBy("this")
  private @Nullable Progress progress;

  @GuardedBy("this")
  private @Nullable Deque<LogLine> logLines;

  RunningAttempt(
      JobTransitions transitions,
      @Nullable String bodyError,
      String nodeName,
      ControlRequestRegistry controlRequests,
      JobStepStore steps) {
    super(steps, transitions.job().run(), transitions.clock());
    this.transitions = transitions;
    this.bodyError = bodyError;
    this.nodeName = nodeName;
    this.controlRequests = controlRequests;
    this.steps = steps;
    this.startNanos = transitions.clock().nanoTime();
    this.lastReportNanos = startNanos;
  }

  static @Nullable JobMetadata getCurrentJob() {
    return CURRENT_JOB.isBound() ? CURRENT_JOB.get() : null;
  }

  Body callHandler(ActionHandler handler) throws Throwable {
    try {
      if (bodyError != null) {
        throw new BodyBindingException(bodyError);
      }
      Body result =
          ScopedValue.where(CURRENT_JOB, transitions.job())
              .call(() -> handler.handleJob(transitions.job(), transitions.body(), this));
      if (hasVerdict() || cancellationObserved) {
        throw new CancellationException("The worker stopped before the end");
      }
      return result;
    } finally {
      synchronized (this) {
        running = false;
        durationNanos = transitions.clock().nanoTime() - startNanos;
        Thread.interrupted();
      }
    }
  }

  /** See {@link SlotExecutor#reportProgress}. */
  synchronized boolean reportProgress(BrokerTransaction transaction) {
    long now = transitions.clock().nanoTime();
    if (!running) {
      return false;
    }
    if (!timedOut && now - startNanos > getTimeLimit().toNanos()) {
      timedOut = true;
      steps.getInterruptGate().interruptThread();
    }
    if (now - lastReportNanos < REPORT_INTERVAL_NANOS) {
      return false;
    }
    StepChanged stepStart = steps.takeUnreportedStart();
    if (stepStart != null) {
      transaction.addEvent(stepStart);
    } else if (!hasUnreportedChanges) {
      return false;
    }
    hasUnreportedChanges = false;
    lastReportNanos = now;
    transaction.addEvent(
        Changed.to(JobState.RUNNING, queue(), transitions.job(), toRecord(null, null))
            .withDetails(takeDetails()));
    return true;
  }

  /** The job's transitions, each of which records this attempt. */
  synchronized JobTransitions finish(@Nullable Failure failure) {
    return transitions
        .withJob(steps.getJob())
        .withAttempt(toRecord(Duration.ofNanos(durationNanos), failure), takeDetails());
  }

  synchronized long getDurationNanos() {
    return durationNanos;
  }

  boolean wasSlow() {
    return getDurationNanos() >= PrefetchController.SLOW_JOB_NANOS;
  }

  Failure toFailure(Throwable thrown) {
    return timedOut
        ? Failure.of(
            "Time limit", "The attempt ran for more than " + Durations.format(getTimeLimit()))
        : FailureMapper.toFailure(thrown);
  }

  private Duration getTimeLimit() {
    return transitions.settings().duration(Setting.TIME_LIMIT);
  }

  private AttemptRecord toRecord(@Nullable Duration duration, @Nullable Failure failure) {
    return new AttemptRecord(
        transitions.job().run(), number(), nodeName, getStartedAt(), duration, failure);
  }

  @GuardedBy("this")
  private Details takeDetails() {
    if (progress == null && logLines == null) {
      return Details.NONE;
    }
    List<LogLine> lines = logLines == null ? List.of() : List.copyOf(logLines);
    logLines = null;
    return Details.NONE.withProgressAndLog(progress, lines);
  }

  @Override
  public JobId jobId() {
    return transitions.job().id();
  }

  @Override
  public int number() {
    return transitions.job().attempt();
  }

  @Override
  public String queue() {
    return transitions.queue();
  }

  @Override
  public String action() {
    return transitions.job().action();
  }

  @Override
  public String submitter() {
    return SubmitterIds.getName(transitions.job().submitter());
  }

  @Override
  public @Nullable String correlationId() {
    return transitions.job().headers().getCorrelationId();
  }

  @Override
  public Map<String, Object> properties() {
    return transitions.job().headers().getProperties();
  }

  @Override
  public synchronized void progress(int percent, String status) {
    progress = Progress.of(percent, status);
    hasUnreportedChanges = true;
  }

  @Override
  public synchronized void log(String line) {
    if (logLines == null) {
      logLines = new ArrayDeque<>();
    } else if (logLines.size() == Limits.LOG_LINES) {
      logLines.remove();
    }
    logLines.add(
        new LogLine(
            HybridClock.toInstant(HybridClock.nextTimestamp()),
            Strings.truncate(line, Limits.LINE_LENGTH)));
    hasUnreportedChanges = true;
  }

  @Override
  public boolean isCancelled() {
    ControlRequest request = controlRequests.find(queue(), transitions.job());
    cancellationObserved = timedOut || (request != null && request.isCancellation());
    return cancellationObserved;
  }

  @Override
  protected boolean isBatch() {
    return transitions.job().headers().isBatch();
  }

  // It throws only once, so that a worker that has noticed can still run steps to clean up.
  @Override
  protected void beforeStep() {
    if (!cancellationObserved && isCancelled()) {
      throw new CancellationException("The job was stopped between two steps");
    }
  }
}
