package io.waybill.server.runtime.cluster;

import io.waybill.engine.client.BrokerAddress;
import io.waybill.engine.client.BrokerClient;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.persistence.Database;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Elects the node that runs the leader-only periodic tasks: the holder of one database lock. */
@ApplicationScoped
public class LeaderElector implements PeriodicTask {
  // A node's leadership expires locally before the database can grant the lock to another node.
  private static final long LEASE_NANOS = BrokerAddress.CONNECTION_TTL.toNanos() / 2;

  @Resource(lookup = Database.DATA_SOURCE_NAME)
  private DataSource dataSource;

  @Inject BrokerClient brokerClient;
  @Inject TimeSource clock;

  // Written under the monitor, which keeps a resignation from racing with a renewal.
  private volatile @Nullable AdvisoryLock lock;
  private volatile long renewedAt;

  public boolean isLeader() {
    return !brokerClient.isShared() || (lock != null && clock.nanoTime() - renewedAt < LEASE_NANOS);
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("elect-leader", TaskSchedule.SHORT_PERIOD)
        .withIdlePeriod(Duration.ofSeconds(1));
  }

  @Override
  public synchronized void runTask() {
    long now = clock.nanoTime();
    AdvisoryLock heldLock = lock;
    if (!brokerClient.getMessenger().isConnected()) {
      resignLeadership();
    } else if (heldLock == null) {
      lock = AdvisoryLock.tryAcquire(dataSource, "lead");
    } else {
      try {
        heldLock.renew();
      } catch (RuntimeException lockLost) {
        lock = null;
        throw lockLost;
      }
    }
    renewedAt = now;
  }

  public synchronized void resignLeadership() {
    AdvisoryLock heldLock = lock;
    lock = null;
    if (heldLock != null) {
      heldLock.close();
    }
  }
}
