package io.waybill.server.runtime.cluster;

import io.waybill.engine.client.BrokerClient;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;

/** Picks up a cache update by a node that failed before it notified the others. */
@ApplicationScoped
public class CacheRefreshTask implements PeriodicTask {
  @Inject BrokerClient brokerClient;
  @Inject Cluster cluster;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("refresh-caches", Duration.ofSeconds(5));
  }

  @Override
  public void runTask() {
    if (brokerClient.getMessenger().isConnected()) {
      cluster.refreshCaches();
    }
  }
}
