package io.waybill.engine.dispatch;

import io.waybill.engine.client.Delivery;
import io.waybill.engine.transition.JobTransitions;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.internal.time.TimeSource;
import io.waybill.wire.message.JobMetadata;

/** A delivery that a dispatcher holds. Its mutable state belongs to the slot that executes it. */
final class PrefetchedJob {
  final Delivery delivery;
  final JobMetadata metadata;

  /** Whether the database has recorded this message's start. */
  boolean claimed;

  PrefetchedJob(Delivery delivery) {
    this.delivery = delivery;
    this.metadata = delivery.job();
  }

  JobTransitions getTransitions(QueueDefinition queue, TimeSource clock) {
    return new JobTransitions(queue.name(), queue.settings(), metadata, delivery.body(), clock);
  }
}
