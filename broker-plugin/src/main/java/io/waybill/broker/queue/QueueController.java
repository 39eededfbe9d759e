package io.waybill.broker.queue;

import io.waybill.JobId;
import io.waybill.QueueSettings;
import io.waybill.WaybillException;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.JobFilter;
import io.waybill.broker.scheduler.SchedulerView;
import io.waybill.wire.command.BrokerCommand.UniqueSend;
import io.waybill.wire.command.SchedulerStatus;
import io.waybill.wire.command.UniqueJob;
import io.waybill.wire.command.WaitStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Consumer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.jspecify.annotations.Nullable;

/** The thread-safe interface of one queue's scheduler. */
@SuppressWarnings("FutureReturnValueIgnored") // The scheduler's thread logs a task's failure.
public final class QueueController {
  private interface LoopTask<T> {
    T call(SchedulerLoop loop) throws Exception;
  }

  private interface LoopAction {
    void run(SchedulerLoop loop) throws Exception;
  }

  // Both are below a client's call timeout of 30 seconds.
  private static final Duration MAX_EMPTYING_TIME = Duration.ofSeconds(3);
  private static final Duration MAX_SCAN_TIME = Duration.ofSeconds(20);

  final QueueDirectory directory;

  private final JobQueue queue;
  private final ArtemisJournal journal;
  private final JobQueueFactory factory;
  private final ActiveMQServer server;
  private final QueueInbox inbox;
  private final SchedulerThread thread;
  private final StatusSampler statusSampler = new StatusSampler();

  // Starts as true, since no pass may run before the journal is loaded.
  private final AtomicBoolean passRequested = new AtomicBoolean(true);

  private volatile QueueSettings settings = QueueSettings.DEFAULTS;
  private volatile long waitingCount;
  private volatile long memoryBytes;

  // The thread that loads the journal fills these, before the scheduler's thread reads them.
  private final Map<Long, MessageReference> loadedJobs = new LinkedHashMap<>();
  private final List<MessageReference> inDoubtJobs = new ArrayList<>();

  // Confined to the scheduler's thread.
  private final IdentityHashMap<Consumer, ArtemisConsumer> consumers = new IdentityHashMap<>();
  private @Nullable SchedulerLoop loop;

  QueueController(
      JobQueue queue, ArtemisJournal journal, ActiveMQServer server, JobQueueFactory factory) {
    this.queue = queue;
    this.journal = journal;
    this.server = server;
    this.factory = factory;
    directory = factory.getDirectory(queue);
    inbox =
        new QueueInbox(
            queue.getJobQueueName(), queue.getPageSubscription(), journal, factory.budget);
    thread =
        new SchedulerThread(
            queue.getJobQueueName(),
            queue.getExecutor(),
            factory.createExecutor(),
            server.getStorageManager(),
            this::closeStore);
  }

  void addLoadedJob(MessageReference reference) {
    loadedJobs.put(reference.getMessageID(), reference);
  }

  @Nullable MessageReference markInDoubt(long messageId) {
    MessageReference reference = loadedJobs.remove(messageId);
    if (reference != null) {
      inDoubtJobs.add(reference);
    }
    return reference;
  }

  void start() {
    thread.submitTask(() -> {
      settings = directory.readSettings();
      loop =
          new SchedulerLoop(
              queue, inbox, journal, factory.ledger, factory.budget, server.getScheduledPool());
      loop.recoverJobs(settings, List.copyOf(loadedJobs.values()), inDoubtJobs);
      loadedJobs.clear();
      inDoubtJobs.clear();
      passRequested.set(false);
      requestPass();
      return true;
    });
  }

  /** Completes once the hold file is closed. */
  CompletableFuture<Void> stop() {
    thread.stop("The broker is stopping");
    return CompletableFuture.runAsync(this::closeStore, queue.getExecutor());
  }

  // Frees this queue's part of the memory budget, without which other queues read no pages.
  private void closeStore() {
    if (loop != null) {
      loop.store.close();
    }
  }

  void addEvent(QueueInbox.EventType type, MessageReference reference) {
    inbox.addEvent(type, reference);
    if (inbox.hasUnresolvedSends()) {
      factory.onUniqueSend(this);
    }
    requestPass();
  }

  void requestPass() {
    if (!passRequested.get() && !passRequested.getAndSet(true)) {
      submitAction(openLoop -> {
        passRequested.set(false);
        openLoop.runPass();
      });
    }
  }

  private CompletableFuture<Boolean> submitAction(LoopAction action) {
    return thread.submitTask(() -> {
      SchedulerLoop openLoop = Objects.requireNonNull(loop);
      action.run(openLoop);
      waitingCount = openLoop.store.countJobs();
      memoryBytes = openLoop.store.getMemoryBytes();
      factory.spillIfNeeded();
      return true;
    });
  }

  /** Runs the task on the current state, and waits for it. A pass follows. */
  private <T> T callTask(LoopTask<T> task) throws InterruptedException {
    return thread.callTask(() -> {
      SchedulerLoop openLoop = Objects.requireNonNull(loop);
      requestPass();
      openLoop.applyEvents();
      return task.call(openLoop);
    });
  }

  private void runAction(LoopAction action) throws InterruptedException {
    callTask(openLoop -> {
      action.run(openLoop);
      return true;
    });
  }

  /** For a command that every node repeats when it connects, and that must not fail its start. */
  private void runActionUnlessStopped(LoopAction action) throws InterruptedException {
    try {
      runAction(action);
    } catch (WaybillException e) {
      if (thread.getStopReason() == null) {
        throw e;
      }
    }
  }

  CompletableFuture<Boolean> spillChunk() {
    return submitAction(openLoop -> openLoop.store.spillChunk());
  }

  /** Completes once the committed sends are in the scheduler, and recorded in the ledger. */
  CompletableFuture<Boolean> flushEvents() {
    return submitAction(SchedulerLoop::applyEvents);
  }

  boolean hasUnrecordedSends() {
    return inbox.hasUnresolvedSends();
  }

  /** Returns once the settings apply, also after a restart. */
  public void configure(QueueSettings newSettings) throws InterruptedException {
    runActionUnlessStopped(openLoop -> {
      if (!QueueDirectory.formatSettings(newSettings)
          .equals(QueueDirectory.formatSettings(settings))) {
        directory.writeSettings(newSettings);
        settings = newSettings;
        openLoop.scheduler.configure(newSettings);
      }
    });
  }

  void addConsumer(ArtemisConsumer consumer) {
    submitAction(openLoop -> {
      if (!consumer.consumer().isClosed()) {
        consumers.put(consumer.consumer(), consumer);
        openLoop.scheduler.addConsumer(consumer);
        requestPass();
      }
    });
  }

  void removeConsumer(Consumer consumer) {
    submitAction(openLoop -> {
      ArtemisConsumer removed = consumers.remove(consumer);
      if (removed != null) {
        openLoop.scheduler.removeConsumer(removed);
      }
    });
  }

  /** Waits until the scheduler knows the filter's first job, or that there is none. */
  void awaitScan(JobFilter filter) throws InterruptedException {
    long deadline = System.nanoTime() + MAX_SCAN_TIME.toNanos();
    boolean scanned = false;
    while (!scanned && System.nanoTime() - deadline < 0) {
      scanned = callTask(openLoop -> openLoop.scheduler.scanForJob(filter));
    }
  }

  public void recallJobs(List<JobId> ids) throws InterruptedException {
    runActionUnlessStopped(openLoop -> openLoop.scheduler.recallJobs(ids));
  }

  /** Returns false if the job does not wait for its due time. */
  public boolean makeJobDue(JobId id, String operator) throws InterruptedException {
    return callTask(openLoop -> openLoop.scheduler.makeJobDue(id, operator));
  }

  /** Returns the job that each send will create or join. */
  public List<UniqueJob> resolveUniqueKeys(List<UniqueSend> sends) throws InterruptedException {
    return callTask(openLoop ->
        sends.stream()
            .map(send -> {
              QueuedJob job = openLoop.scheduler.findUniqueJob(send.uniqueKey());
              return job != null
                  ? new UniqueJob(job.id, true)
                  : new UniqueJob(
                      openLoop.uniqueKeys.reservations.reserveJobId(send.uniqueKey(), send.newId()),
                      false);
            })
            .toList());
  }

  public WaitStatus getWaitStatus(JobId id) throws InterruptedException {
    return callTask(openLoop -> openLoop.scheduler.getView().getWaitStatus(id));
  }

  /** Cancels waiting jobs for a few seconds, and returns whether any remain. */
  public boolean cancelWaitingJobs() throws InterruptedException {
    return callTask(openLoop -> openLoop.returnJobs(MAX_EMPTYING_TIME.toNanos()));
  }

  void deleteQueue() throws InterruptedException {
    runAction(SchedulerLoop::deleteQueue);
  }

  /** Never blocks: the result is that of the previous call's request. */
  public SchedulerStatus sampleStatus() {
    return statusSampler.sampleStatus(
        thread.getStopReason(),
        () ->
            waitingCount == 0 && queue.getExecutor().isFlushed()
                ? CompletableFuture.completedFuture(SchedulerStatus.IDLE)
                : thread.submitTask(() -> {
                  SchedulerView view = Objects.requireNonNull(loop).scheduler.getView();
                  return new SchedulerStatus(
                      view.listStartableActions(), view.getStartCount(), null);
                }));
  }

  /** Only for code that runs on the queue's executor. */
  SchedulerLoop getLoop() {
    return Objects.requireNonNull(loop);
  }

  ArtemisJournal getJournal() {
    return journal;
  }

  QueueSettings getSettings() {
    return settings;
  }

  long getWaitingCount() {
    return waitingCount;
  }

  /** What a spill could free. */
  long getSpillableBytes() {
    return thread.getStopReason() == null ? memoryBytes : 0;
  }
}
