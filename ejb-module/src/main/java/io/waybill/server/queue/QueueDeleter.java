package io.waybill.server.queue;

import io.waybill.engine.adapter.HandlerRegistry;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.server.runtime.cluster.ClusterView;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.command.BrokerCommand;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Deletes queues. The slow steps run first, so that the queue registry is locked only briefly. */
@ApplicationScoped
public class QueueDeleter {
  private static final long POLL_INTERVAL_NANOS = 50_000_000;

  @Inject QueueRegistry queueRegistry;
  @Inject ClusterView clusterView;
  @Inject BrokerClient brokerClient;

  public void deleteQueue(String name) {
    pauseAndDrain(List.of(queueRegistry.getQueue(name)));
    queueRegistry.deleteQueue(name);
  }

  public void deleteTopic(String name) {
    pauseAndDrain(queueRegistry.listSubscriptions(queueRegistry.getTopicName(name)));
    queueRegistry.deleteTopic(name);
  }

  private void cancelWaitingJobs(String queue) {
    boolean jobsRemain = true;
    while (jobsRemain) {
      byte[] response =
          brokerClient.sendRequest(replyTo -> new BrokerCommand.EmptyQueue(queue, replyTo));
      jobsRemain = new Decoder(response).readBoolean();
    }
  }

  private void pauseAndDrain(List<QueueDefinition> definitions) {
    List<String> queues = definitions.stream().map(QueueDefinition::name).toList();
    queues.forEach(queue -> queueRegistry.setPauseReason(queue, "It is being deleted"));
    queues.forEach(this::cancelWaitingJobs);
    long deadline = HandlerRegistry.INSTANCE.getDrainDeadline();
    while (queues.stream().anyMatch(clusterView::hasRunningJobs)
        && System.nanoTime() < deadline
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(POLL_INTERVAL_NANOS);
    }
  }
}
