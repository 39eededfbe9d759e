package io.waybill.broker.scheduler;

import io.waybill.JobId;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.JobJournal;
import io.waybill.broker.hold.QueueCondition;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.message.ReturnReason;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.jspecify.annotations.Nullable;

/**
 * Decides which consumer gets which job of one queue, and when. It is confined to one thread, and
 * has no timer of its own.
 */
public final class Scheduler {
  private final HoldStore store;
  private final JobJournal journal;
  private final TimeSource clock;
  private final WaitingJobs waitingJobs;
  private final JobReturns returns;
  private final List<JobConsumer> consumers = new ArrayList<>();
  private final IdentityHashMap<MessageReference, QueuedJob> runningJobs = new IdentityHashMap<>();
  private final List<JobId> recalledArrivals = new ArrayList<>();

  private QueueSettings settings = QueueSettings.DEFAULTS;
  private boolean paused;
  private int consumerIndex;
  private long startCount;

  public Scheduler(HoldStore store, JobJournal journal, TimeSource clock) {
    this.store = store;
    this.journal = journal;
    this.clock = clock;
    waitingJobs = new WaitingJobs(store, clock);
    returns = new JobReturns(waitingJobs, journal);
  }

  public void configure(QueueSettings newSettings) {
    settings = newSettings;
    waitingJobs.configure(newSettings);
  }

  public void setPaused(boolean paused) {
    this.paused = paused;
  }

  /** Call once, after {@link #configure}, with the waiting jobs that the journal has. */
  public void recoverJobs(List<QueuedJob> journalJobs) throws Exception {
    List<QueuedJob> jobs = store.recoverJobs(journalJobs);
    waitingJobs.addRecoveredJobs(jobs);
    if (settings.flag(Setting.PULL)) {
      returns.returnChunk(
          jobs.stream().filter(this::mustNotRepeat).toList(), ReturnReason.INTERRUPTED);
    }
  }

  private boolean mustNotRepeat(QueuedJob job) {
    return job.deliveryCount > 0 && settings.flag(Setting.NEVER_REPEAT);
  }

  public void addConsumer(JobConsumer consumer) {
    consumers.add(consumer);
  }

  public void removeConsumer(JobConsumer consumer) {
    consumers.remove(consumer);
    waitingJobs.readyJobs.evictScans(
        consumers.stream().map(JobConsumer::getFilter).collect(Collectors.toSet()));
  }

  public void addJob(QueuedJob job) {
    waitingJobs.addJob(job);
    checkRecall(job);
  }

  private void checkRecall(QueuedJob job) {
    if (returns.takeRecall(job)) {
      recalledArrivals.add(job.id);
    }
  }

  /** For a job that a consumer or an in-doubt transaction has. It keeps its keys until it ends. */
  public void addRunningJob(QueuedJob job) {
    runningJobs.put(job.getReference(), job);
    waitingJobs.orderKeys.recordStart(job);
    waitingJobs.limits.recordStart(job);
  }

  /** The acknowledgement of a running job has committed. */
  public void completeJob(MessageReference reference) {
    QueuedJob job = removeRunningJob(reference);
    if (job != null) {
      returns.takeRecall(job);
      waitingJobs.releaseSuccessors(job);
    }
  }

  /** A running job has come back, with the due time and delivery count of its reference. */
  public void requeueJob(MessageReference reference) {
    QueuedJob job = removeRunningJob(reference);
    if (job == null) {
      return;
    }
    if (reference.getDeliveryCount() == job.deliveryCount) {
      waitingJobs.limits.refundPermits(job);
    }
    job.attachReference(reference);
    waitingJobs.addJobInRound(job, job.round);
    waitingJobs.releaseSuccessors(job);
    checkRecall(job);
  }

  private @Nullable QueuedJob removeRunningJob(MessageReference reference) {
    QueuedJob job = runningJobs.remove(reference);
    if (job != null) {
      waitingJobs.orderKeys.recordEnd(job);
      waitingJobs.limits.recordEnd(job);
    }
    return job;
  }

  public void recallJobs(Collection<JobId> ids) throws Exception {
    returns.recallJobs(ids);
  }

  /** Returns some jobs of a queue that is being deleted. The result is false if none was left. */
  public boolean returnAnyChunk() throws Exception {
    return returns.returnChunk(store.listAnyJobs(StepBudget.MAX_STEPS), ReturnReason.QUEUE_DELETED);
  }

  /** Returns false if the job does not wait for its due time. */
  public boolean makeJobDue(JobId id, String operator) throws Exception {
    QueuedJob job = store.findJob(id);
    if (job == null || job.condition != QueueCondition.DUE_TIME) {
      return false;
    }
    store.loadJobs(List.of(job));
    MessageReference replacement = journal.removeDueTime(job, operator);
    store.removeJob(job);
    job.attachReference(replacement);
    waitingJobs.addJob(job);
    return true;
  }

  /** The job with this unique key that has not started, or null. */
  public @Nullable QueuedJob findUniqueJob(String uniqueKey) {
    IndexKey key = store.findFirst(Index.UNIQUE, uniqueKey);
    return key == null ? null : store.getJob(key);
  }

  /** For a job in memory whose message the journal no longer has. */
  public void discardJob(QueuedJob job) {
    store.removeJob(job);
    waitingJobs.releaseSuccessors(job);
  }

  /**
   * Does a bounded amount of work, and returns the nanoseconds until the next call is needed: 0 if
   * work remains, and {@link Long#MAX_VALUE} if only another event can create any.
   */
  public long runPass() throws Exception {
    if (!recalledArrivals.isEmpty()) {
      returns.recallJobs(recalledArrivals);
      recalledArrivals.clear();
    }
    boolean workRemains = returns.returnExpiredChunk(clock.millis());
    workRemains |= waitingJobs.releaseDueJobs();
    long rateDelay = deliverJobs();
    store.checkpointIfNeeded();
    if (workRemains) {
      return 0;
    }
    long delay = Math.min(rateDelay, waitingJobs.limitedKeys.getWakeupDelay());
    return Math.max(0, Math.min(delay, Math.min(getDelay(Index.DUE), getDelay(Index.EXPIRY))));
  }

  private long getDelay(Index timeIndex) {
    IndexKey first = store.findFirst(timeIndex, "");
    return first == null
        ? Long.MAX_VALUE
        : TimeUnit.MILLISECONDS.toNanos(first.major() - clock.millis());
  }

  /** Serves the consumers in turn. Returns a delay, as {@link #runPass} does. */
  private long deliverJobs() throws Exception {
    boolean scanRemains = false;
    int deliveredCount = 0;
    for (int idleCount = 0; idleCount < consumers.size(); ) {
      if (paused || store.countJobs() == 0 || waitingJobs.limits.isQueueAtConcurrency()) {
        return Long.MAX_VALUE;
      }
      long rateDelay = waitingJobs.limits.getQueueDelay();
      if (rateDelay > 0 || deliveredCount == StepBudget.MAX_STEPS) {
        return Math.max(0, rateDelay);
      }
      consumerIndex = (consumerIndex + 1) % consumers.size();
      var steps = new StepBudget();
      if (deliverJob(consumers.get(consumerIndex), steps)) {
        deliveredCount++;
        idleCount = 0;
      } else {
        idleCount++;
      }
      // A scan resumes in the next pass, so that it cannot be repeated for every delivery.
      scanRemains |= steps.isExhausted();
      if (scanRemains && consumerIndex == 0 && deliveredCount > 0) {
        return 0;
      }
    }
    return scanRemains ? 0 : Long.MAX_VALUE;
  }

  private boolean deliverJob(JobConsumer consumer, StepBudget steps) throws Exception {
    if (!consumer.hasCredit()) {
      // A receive with no timeout cannot wait for a scan, so its next job is found in advance.
      if (consumer.getFilter() instanceof JobFilter.Selector) {
        waitingJobs.readyJobs.findNextJob(consumer.getFilter(), steps);
      }
      return false;
    }
    QueuedJob job = waitingJobs.findStartableJob(consumer.getFilter(), steps);
    if (job == null) {
      return false;
    } else if (job.expiresAt != 0 && job.expiresAt <= clock.millis()) {
      return returns.returnExpiredChunk(clock.millis());
    } else if (!consumer.isWorker() && mustNotRepeat(job)) {
      return returns.returnChunk(List.of(job), ReturnReason.INTERRUPTED);
    } else if (!job.isInMemory()) {
      store.loadJobs(ReadAhead.listJobs(store, job, consumer.getFilter()));
    }
    if (!consumer.offerJob(job)) {
      return false;
    }
    store.removeJob(job);
    addRunningJob(job);
    startCount++;
    waitingJobs.readyJobs.getRounds(job).recordStart(job);
    if (waitingJobs.limits.hasKeyLimits()) {
      waitingJobs.limitedKeys.releaseNextJob(job.fairnessKey);
    }
    return true;
  }

  /** Advances the filter's scan by one pass, and returns whether it has a result. */
  public boolean scanForJob(JobFilter filter) {
    var steps = new StepBudget();
    waitingJobs.readyJobs.findNextJob(filter, steps);
    return !steps.isExhausted();
  }

  /** The result is valid until the scheduler next changes. */
  public SchedulerView getView() {
    return new SchedulerView(waitingJobs, consumers, runningJobs.values(), paused, startCount);
  }
}
