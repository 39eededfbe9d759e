package io.waybill.engine.adapter;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.internal.binding.QueuePatterns;
import io.waybill.internal.text.Names;
import io.waybill.wire.message.JobMetadata;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Executes one action: a worker's method, or a built-in action. */
public abstract class ActionHandler {
  private final String action;
  private final String queue;
  private final Pattern queuePattern;
  private final String description;
  private final AtomicInteger activeCallCount = new AtomicInteger();
  private volatile boolean deactivated;

  /**
   * An empty {@code action} matches every action that has no other handler; {@code queue} may be a
   * pattern.
   */
  protected ActionHandler(String action, String queue, String description) {
    this.action = Names.toKey(action);
    this.queue = queue.strip();
    this.queuePattern = QueuePatterns.compile(queue);
    this.description = description;
  }

  /** Executes the job, and returns its result. */
  public abstract Body handleJob(JobMetadata job, Body body, Attempt attempt) throws Throwable;

  /** Whether each job needs an XA transaction. */
  public boolean isTransactional() {
    return false;
  }

  public boolean isBuiltIn() {
    return true;
  }

  /** Whether a worker that accepts any action takes precedence over this built-in. */
  public boolean isOverriddenByCatchAll() {
    return false;
  }

  /** Returns the selector of the subscription that deploying this handler creates. */
  public String getSelector() {
    return "";
  }

  public ClassLoader getClassLoader() {
    return getClass().getClassLoader();
  }

  public final String getAction() {
    return action;
  }

  public final String getQueue() {
    return queue;
  }

  public final String getDescription() {
    return description;
  }

  /** Returns the number of calls in progress. */
  public int getActiveCallCount() {
    return activeCallCount.get();
  }

  public final boolean hasExactQueueName() {
    return !queue.contains("*");
  }

  public final boolean matchesQueue(String queueName) {
    return queuePattern.matcher(queueName).matches();
  }

  /**
   * Returns false if the handler is deactivated. Otherwise the caller must call {@link #endCall}.
   */
  public final boolean tryBeginCall() {
    activeCallCount.incrementAndGet();
    if (deactivated) {
      endCall();
      return false;
    }
    return true;
  }

  public final void endCall() {
    if (activeCallCount.decrementAndGet() == 0 && deactivated) {
      synchronized (this) {
        notifyAll();
      }
    }
  }

  public final boolean isDeactivated() {
    return deactivated;
  }

  final void deactivate() {
    deactivated = true;
  }

  final synchronized void awaitIdle(long deadlineNanos) throws InterruptedException {
    while (activeCallCount.get() > 0 && System.nanoTime() < deadlineNanos) {
      TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
    }
  }

  @Override
  public final String toString() {
    return (action.isEmpty() ? "any action" : action) + " (" + description + ")";
  }
}
