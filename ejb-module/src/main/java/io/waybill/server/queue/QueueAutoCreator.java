package io.waybill.server.queue;

import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.engine.adapter.HandlerRegistry;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.runtime.node.ChangeTracker;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.address.Addresses;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;

/**
 * Creates the queues that workers name, and registers the subscriptions that external clients
 * create.
 */
@ApplicationScoped
public class QueueAutoCreator implements PeriodicTask {
  @Inject QueueRegistry queueRegistry;
  @Inject JobRepository jobRepository;
  @Inject ChangeTracker changeTracker;

  private volatile boolean queueCreationPending;

  /**
   * Called while a worker deploys. If the database is down, its queue is created when the database
   * recovers.
   */
  public void onWorkersChanged() {
    queueRegistry.rebindWorkers();
    try {
      createNamedQueues();
    } catch (WaybillException e) {
      if (e.reason() != WaybillException.Reason.UNAVAILABLE) {
        throw e;
      }
      queueCreationPending = true;
      changeTracker.recordLocalChange();
    }
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("create-queues", Duration.ofSeconds(2)).withIdleBackoff();
  }

  @Override
  public void runTask() {
    if (queueCreationPending) {
      createNamedQueues();
      queueCreationPending = false;
    }
    jobRepository.listPartitions().stream()
        .filter(partition ->
            Addresses.isAdopted(partition.queue())
                && queueRegistry.findQueue(partition.queue()).isEmpty()
                && !partition.state().isFinished())
        .forEach(partition -> queueRegistry.adoptSubscription(partition.queue()));
  }

  private void createNamedQueues() {
    for (ActionHandler handler : HandlerRegistry.INSTANCE.getActiveHandlers()) {
      if (handler.hasExactQueueName() && queueRegistry.findQueue(handler.getQueue()).isEmpty()) {
        queueRegistry.putQueue(
            handler.getQueue(), Map.of(Setting.SELECTOR.key(), handler.getSelector()));
      }
    }
  }
}
