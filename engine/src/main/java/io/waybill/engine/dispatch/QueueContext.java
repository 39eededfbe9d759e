package io.waybill.engine.dispatch;

import io.waybill.internal.policy.StartConditions;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.message.JobMetadata;

/** The components of one queue that its dispatcher and its executors share. */
record QueueContext(
    TimeSource clock,
    TaskScheduler scheduler,
    Committer committer,
    DeliverySource source,
    ControlRequestRegistry controlRequests,
    GroupCommit groupCommit,
    CircuitBreaker breaker) {

  static QueueContext create(
      String queue,
      TimeSource clock,
      TaskScheduler scheduler,
      Committer committer,
      DeliverySource source,
      ControlRequestRegistry controlRequests) {
    return new QueueContext(
        clock,
        scheduler,
        committer,
        source,
        controlRequests,
        new GroupCommit(queue, scheduler, committer),
        new CircuitBreaker(clock));
  }

  /** The conditions that can change while a job is prefetched. */
  StartConditions getStartConditions(String queue, JobMetadata job) {
    return StartConditions.of(controlRequests.find(queue, job), job.headers().hasExpired(clock));
  }
}
