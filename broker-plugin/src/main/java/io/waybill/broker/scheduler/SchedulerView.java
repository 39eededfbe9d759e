package io.waybill.broker.scheduler;

import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.IndexKey;
import io.waybill.broker.hold.QueueCondition;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.wire.command.WaitStatus;
import io.waybill.wire.command.WaitStatus.Reason;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Answers questions about a {@link Scheduler}, from the state by which it decides. */
public final class SchedulerView {
  private final WaitingJobs waitingJobs;
  private final HoldStore store;
  private final List<JobConsumer> consumers;
  private final Collection<QueuedJob> runningJobs;
  private final boolean paused;
  private final long startCount;

  SchedulerView(
      WaitingJobs waitingJobs,
      List<JobConsumer> consumers,
      Collection<QueuedJob> runningJobs,
      boolean paused,
      long startCount) {
    this.waitingJobs = waitingJobs;
    this.store = waitingJobs.store;
    this.consumers = consumers;
    this.runningJobs = runningJobs;
    this.paused = paused;
    this.startCount = startCount;
  }

  public WaitStatus getWaitStatus(JobId id) {
    QueuedJob job = store.findJob(id);
    if (job == null) {
      return WaitStatus.of(
          runningJobs.stream().anyMatch(running -> running.id.equals(id))
              ? Reason.DELIVERED
              : Reason.NOT_QUEUED);
    }
    Reason reason = findReason(job);
    return new WaitStatus(
        reason,
        job.dueAt,
        reason == Reason.ORDER_KEY
            ? waitingJobs.orderKeys.findHolder(Objects.requireNonNull(job.orderKey))
            : null,
        job.condition == QueueCondition.CONSUMER ? countJobsAhead(job) : 0);
  }

  private Reason findReason(QueuedJob job) {
    StartLimits limits = waitingJobs.limits;
    if (job.condition == QueueCondition.DUE_TIME) {
      return Reason.DUE_TIME;
    } else if (paused) {
      return Reason.PAUSED;
    } else if (waitingJobs.orderKeys.isBlocked(job)) {
      return Reason.ORDER_KEY;
    } else if (limits.isKeyAtConcurrency(job.fairnessKey)) {
      return Reason.KEY_CONCURRENCY;
    } else if (limits.getKeyDelay(job.fairnessKey) > 0) {
      return Reason.KEY_RATE;
    } else if (limits.isQueueAtConcurrency()) {
      return Reason.CONCURRENCY;
    } else if (consumers.stream().noneMatch(taker -> taker.getFilter().matchesJob(job, store))) {
      return consumers.stream().allMatch(JobConsumer::isWorker)
          ? Reason.NO_CONSUMER
          : Reason.NO_MATCHING_SELECTOR;
    }
    return limits.getQueueDelay() > 0 ? Reason.RATE : Reason.READY;
  }

  /** Omits the lanes that no worker serves, and the turns of jobs with the other kind of key. */
  private int countJobsAhead(QueuedJob job) {
    IndexKey position = IndexKey.ofReadyJob(job);
    int count = 0;
    for (IndexKey head : waitingJobs.readyJobs.listLaneHeads()) {
      int lane = head.getLane();
      if (lane == job.getLane() || consumers.isEmpty() || isServed(lane)) {
        boolean comparable = ReadyJobs.hasFairnessKeys(lane) != job.fairnessKey.isEmpty();
        count +=
            store
                .listJobs(
                    head,
                    key ->
                        key.getLane() == lane
                            && (comparable
                                ? ReadyJobs.START_ORDER.compare(key, position) < 0
                                : key.getPriorityRank() < position.getPriorityRank()),
                    Limits.COUNTED_MATCHES - count)
                .size();
      }
    }
    return count;
  }

  private boolean isServed(int lane) {
    return consumers.stream().anyMatch(consumer -> consumer.getFilter().computeLanes().get(lane));
  }

  /** The action of each lane's first job, if only the lack of a free consumer delays that job. */
  public List<String> listStartableActions() {
    StartLimits limits = waitingJobs.limits;
    return paused || limits.isQueueAtConcurrency() || limits.getQueueDelay() > 0
        ? List.of()
        : waitingJobs.readyJobs.listLaneHeads().stream()
            .map(store::getJob)
            .filter(job -> !waitingJobs.orderKeys.isBlocked(job))
            .filter(job -> !waitingJobs.limitedKeys.isAtLimit(job.fairnessKey))
            .map(job -> job.action)
            .distinct()
            .toList();
  }

  public long getStartCount() {
    return startCount;
  }
}
