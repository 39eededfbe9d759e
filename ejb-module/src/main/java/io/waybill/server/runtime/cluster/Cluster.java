package io.waybill.server.runtime.cluster;

import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.ClusterMessenger;
import io.waybill.server.persistence.Database;
import io.waybill.server.runtime.node.ChangeTracker;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.PeerSubject;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.hibernate.StatelessSession;

/**
 * Creates cluster locks and replicated caches. On a single server they make no database or broker
 * call.
 */
@ApplicationScoped
public class Cluster implements PeriodicTask {
  @Resource(lookup = Database.DATA_SOURCE_NAME)
  private DataSource dataSource;

  @Inject BrokerClient brokerClient;
  @Inject ChangeTracker changeTracker;

  private final List<ReplicatedCache> caches = new CopyOnWriteArrayList<>();
  private final List<Runnable> rejoinTasks = new CopyOnWriteArrayList<>();
  private final AtomicInteger rejoinCount = new AtomicInteger();
  private int handledRejoinCount;

  /** Must be called before any cache loads, so that no change is missed. */
  public AutoCloseable join() {
    brokerClient.getMessenger().joinCluster(rejoinCount::incrementAndGet);
    return brokerClient.getMessenger();
  }

  /**
   * Stops applying other nodes' changes, which could start work on a node that is shutting down.
   */
  public void stopCaches() {
    caches.forEach(ReplicatedCache::stop);
  }

  public ClusterLock createLock(String name) {
    return new ClusterLock(name, brokerClient.isShared() ? dataSource : null);
  }

  /**
   * Creates a replicated cache. {@code reload} must make it match the database after any insert,
   * update or delete.
   */
  public ReplicatedCache createCache(PeerSubject subject, Runnable reload) {
    ClusterMessenger messenger = brokerClient.getMessenger();
    var cache =
        new ReplicatedCache(
            reload,
            createLock(subject.getTag()),
            brokerClient.isShared() ? () -> messenger.requestAll(subject, new Encoder()) : null);
    messenger.addRequestHandler(
        subject,
        _ -> {
          cache.refresh();
          return new Encoder();
        });
    caches.add(cache);
    return cache;
  }

  /**
   * Runs {@code task} after each reconnection to the broker, which may have lost its in-memory
   * state.
   */
  public void addRejoinTask(Runnable task) {
    rejoinTasks.add(task);
  }

  /**
   * Blocks other nodes' transactions that lock {@code name} until the session's transaction ends.
   * Returns false on a single server.
   */
  public boolean lockForTransaction(StatelessSession session, String name) {
    if (brokerClient.isShared()) {
      session.doWork(connection -> AdvisoryLock.acquireInTransaction(connection, name));
    }
    return brokerClient.isShared();
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("rejoin-cluster", TaskSchedule.SHORT_PERIOD);
  }

  @Override
  public void runTask() {
    int currentRejoinCount = rejoinCount.get();
    if (currentRejoinCount != handledRejoinCount && brokerClient.getMessenger().isConnected()) {
      // Change announcements may have been lost in either direction.
      changeTracker.recordLocalChange();
      // The tasks must also run while the database is down, and again once it recovers.
      try {
        refreshCaches();
      } finally {
        rejoinTasks.forEach(Runnable::run);
      }
      handledRejoinCount = currentRejoinCount;
    }
  }

  void refreshCaches() {
    caches.forEach(ReplicatedCache::refresh);
  }
}
