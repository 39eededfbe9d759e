package io.waybill.broker.queue;

import io.waybill.Setting;
import io.waybill.broker.artemis.ConsumerInternals;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.JobConsumer;
import io.waybill.broker.scheduler.JobFilter;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.HandleStatus;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;

/** Delivers to a broker consumer, with the calls that Artemis's own delivery loop makes. */
record ArtemisConsumer(
    JobQueue queue,
    ServerConsumer consumer,
    ConsumerKind kind,
    JobFilter filter,
    ConsumerInternals internals,
    StorageManager storage)
    implements JobConsumer {

  @Override
  public JobFilter getFilter() {
    return filter;
  }

  @Override
  public boolean isWorker() {
    return kind == ConsumerKind.WORKER;
  }

  @Override
  public boolean hasCredit() {
    return internals.hasCredit(consumer);
  }

  @Override
  public boolean offerJob(QueuedJob job) {
    MessageReference reference = job.getReference();
    boolean handled = false;
    try {
      // Set first, because the consumer may close as soon as it has the reference.
      if (!isWorker() || job.deliveryCount > 0) {
        RedeliveryPolicy.setConsumerKind(reference, kind);
      }
      handled = consumer.handle(reference) == HandleStatus.HANDLED;
      if (handled) {
        reference.setInDelivery(true);
        if (!isWorker() && queue.getSettings().flag(Setting.NEVER_REPEAT)) {
          // After a crash, the stored count shows that the job may have started.
          storage.updateDeliveryCount(reference);
          storage.waitOnOperations();
        }
        consumer.proceedDeliver(reference);
      }
    } catch (Exception e) {
      // Closes the consumer, which requeues what it has.
      queue.errorProcessing(consumer, e, reference);
    }
    return handled;
  }
}
