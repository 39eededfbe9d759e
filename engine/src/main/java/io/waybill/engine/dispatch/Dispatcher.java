package io.waybill.engine.dispatch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.engine.adapter.RoutingTable;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.Delivery;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.policy.StartDecision;
import io.waybill.internal.policy.StartPolicy;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the jobs that one queue's scheduler delivers to this node, in a limited number of slots.
 *
 * <p>Lock order: this monitor, then the circuit breaker's or the consumer's. No call that blocks on
 * the broker is made while it is held.
 */
final class Dispatcher {
  private static final long MAX_RELEASED_BODY_BYTES = 128 << 10;

  private final QueueContext context;
  private final Supplier<SlotExecutor> executorFactory;
  private final AtomicBoolean maintenanceRunning = new AtomicBoolean();
  private volatile QueueDefinition queue;
  private volatile RoutingTable routes;

  @GuardedBy("this")
  private final PrefetchBuffer buffer = new PrefetchBuffer();

  @GuardedBy("this")
  private final PrefetchController prefetch = new PrefetchController();

  @GuardedBy("this")
  private final Set<Slot> slots = new HashSet<>();

  @GuardedBy("this")
  private int runningCount;

  @GuardedBy("this")
  private int concurrency;

  @GuardedBy("this")
  private boolean slotStarting;

  @GuardedBy("this")
  private boolean stopped;

  @GuardedBy("this")
  private boolean startedSinceMaintenance;

  @GuardedBy("this")
  private boolean startedSinceTick;

  @GuardedBy("this")
  private long idleSinceNanos;

  /** Nothing is consumed until {@link #configure}. */
  Dispatcher(QueueDefinition queue, QueueContext context, Supplier<SlotExecutor> executorFactory) {
    this.queue = queue;
    this.routes = RoutingTable.of(queue.name(), List.of());
    this.context = context;
    idleSinceNanos = context.clock().nanoTime();
    this.executorFactory = executorFactory;
    context.source().setReceiver(this::onDelivery);
  }

  /** The routes are read under the lock, so that concurrent calls cannot install stale ones. */
  void configure(QueueDefinition definition, Supplier<RoutingTable> currentRoutes) {
    synchronized (this) {
      queue = definition;
      routes = currentRoutes.get();
      QueueSettings settings = definition.settings();
      boolean consuming = !stopped && !settings.flag(Setting.PULL);
      concurrency =
          consuming && definition.pauseReason() == null ? settings.number(Setting.CONCURRENCY) : 0;
      context.breaker().configure(settings);
      context.source().setActions(consuming ? routes.getActions() : null);
    }
    runMaintenance();
  }

  private synchronized void onDelivery(Delivery delivery) {
    buffer.add(new PrefetchedJob(delivery));
    updateSlotsAndDemand();
  }

  @GuardedBy("this")
  private int getSlotLimit() {
    return Math.min(concurrency, context.breaker().getMaxConcurrency());
  }

  // Slots start one at a time, each starting the next, so a burst of short jobs wakes few threads.
  @GuardedBy("this")
  private void updateSlotsAndDemand() {
    int slotLimit = getSlotLimit();
    if (!slotStarting && slots.size() < slotLimit && buffer.size() > 0) {
      slotStarting = true;
      var slot = new Slot(executorFactory.get());
      slots.add(slot);
      context.scheduler().submitTask(slot);
    }
    int prefetchCount = context.breaker().isTripped() ? 0 : prefetch.getPrefetchCount(slotLimit);
    int demand = slotLimit + prefetchCount - runningCount - buffer.size();
    context.source().setDemand(slotLimit == 0 ? 0 : demand);
  }

  private synchronized @Nullable PrefetchedJob takeFirstJob(Slot slot) {
    slotStarting = false;
    return assignJob(slot);
  }

  private synchronized @Nullable PrefetchedJob takeNextJob(Slot slot, long durationNanos) {
    runningCount--;
    prefetch.recordDuration(durationNanos);
    return assignJob(slot);
  }

  /** Returns null, and removes the slot, if no job may start now. */
  @GuardedBy("this")
  private @Nullable PrefetchedJob assignJob(Slot slot) {
    PrefetchedJob job = runningCount < getSlotLimit() ? buffer.poll() : null;
    if (job == null) {
      slots.remove(slot);
      if (stopped) {
        notifyAll();
      }
    } else {
      runningCount++;
      startedSinceMaintenance = true;
      startedSinceTick = true;
      context.breaker().recordStart();
    }
    updateSlotsAndDemand();
    return job;
  }

  /** Called periodically on the timer thread; does not block. */
  void tick() {
    boolean maintenanceNeeded;
    synchronized (this) {
      if (startedSinceTick || runningCount >= getSlotLimit() || context.breaker().isTripped()) {
        idleSinceNanos = context.clock().nanoTime();
      }
      startedSinceTick = false;
      updateSlotsAndDemand();
      maintenanceNeeded = runningCount > 0 || buffer.size() > 0 || context.source().needsRefresh();
    }
    if (maintenanceNeeded && !maintenanceRunning.getAndSet(true)) {
      context
          .scheduler()
          .submitTask(() -> {
            try {
              runMaintenance();
            } finally {
              maintenanceRunning.set(false);
            }
          });
    }
  }

  /** The periodic work that blocks on the broker, and so runs outside the lock. */
  private void runMaintenance() {
    context.source().release(removeSurplus());
    context.source().refresh();
    removeUnstartableJobs();
    var progress = new BrokerTransaction();
    boolean hasProgress = false;
    for (Slot slot : copySlots()) {
      hasProgress |= slot.executor.reportProgress(progress);
    }
    if (hasProgress) {
      context.committer().commit(progress);
    }
  }

  private synchronized List<Slot> copySlots() {
    return List.copyOf(slots);
  }

  /** Removes the prefetched jobs if all slots are occupied by slow ones. */
  private synchronized List<Delivery> removeSurplus() {
    boolean slow = prefetch.isSlow() || !startedSinceMaintenance;
    startedSinceMaintenance = false;
    if (!slow || runningCount < getSlotLimit() || buffer.size() == 0) {
      return List.of();
    }
    prefetch.markSlow();
    // A large body is costly to resend.
    return buffer.removeIf(job -> job.delivery.body().size() < MAX_RELEASED_BODY_BYTES).stream()
        .map(job -> job.delivery)
        .toList();
  }

  /** Commits the transitions of the prefetched jobs that are cancelled, moved or expired. */
  void removeUnstartableJobs() {
    Map<PrefetchedJob, StartDecision.Skip> skipped = new LinkedHashMap<>();
    synchronized (this) {
      buffer.removeIf(job -> {
        if (StartPolicy.decide(context.getStartConditions(queue.name(), job.metadata))
            instanceof StartDecision.Skip decision) {
          skipped.put(job, decision);
          return true;
        }
        return false;
      });
      // The broker has cancelled these deliveries, or will once their consumer closes.
      buffer
          .removeIf(job -> job.delivery.isConsumerClosed())
          .forEach(job -> job.delivery.complete());
      updateSlotsAndDemand();
    }
    skipped.forEach((job, decision) -> {
      BrokerTransaction transaction =
          job.getTransitions(queue, context.clock()).applyDecision(decision);
      context.groupCommit().add(job.delivery, transaction, true);
    });
  }

  /** How long it has had a free slot, and a worker for the action, without starting any job. */
  synchronized Duration getIdleTime(String action) {
    return routes.hasHandler(action)
        ? Duration.ofNanos(context.clock().nanoTime() - idleSinceNanos)
        : Duration.ZERO;
  }

  synchronized int getRunningCount() {
    return runningCount;
  }

  CircuitBreaker getBreaker() {
    return context.breaker();
  }

  synchronized void stop() {
    stopped = true;
    concurrency = 0;
    context.source().setActions(null);
  }

  /** Waits for running jobs until the deadline; the broker then redelivers all that are left. */
  void close(long deadlineNanos) {
    try {
      synchronized (this) {
        while (runningCount > 0 && context.clock().nanoTime() < deadlineNanos) {
          TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - context.clock().nanoTime());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    context.groupCommit().flush();
    context.source().close();
  }

  /** A task that executes jobs until none may start. */
  private final class Slot implements Runnable {
    private final SlotExecutor executor;

    Slot(SlotExecutor executor) {
      this.executor = executor;
    }

    @Override
    public void run() {
      boolean keyHeld = false;
      try (executor) {
        for (PrefetchedJob job = takeFirstJob(this); job != null; ) {
          keyHeld |= job.metadata.headers().getOrderKey() != null;
          job = takeNextJob(this, executor.execute(job, queue, routes));
        }
      }
      // The scheduler delivers a key's next job only once the previous one is committed.
      if (keyHeld || queue.settings().number(Setting.CONCURRENCY_PER_KEY) > 0) {
        context.groupCommit().flush();
      }
    }
  }
}
