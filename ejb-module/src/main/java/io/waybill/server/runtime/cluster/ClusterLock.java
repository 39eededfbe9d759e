package io.waybill.server.runtime.cluster;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A fair, reentrant lock that excludes all other threads on all nodes. */
public final class ClusterLock {
  private final ReentrantLock localLock = new ReentrantLock(true);
  private final String name;
  private final @Nullable DataSource sharedDataSource;

  ClusterLock(String name, @Nullable DataSource sharedDataSource) {
    this.name = name;
    this.sharedDataSource = sharedDataSource;
  }

  public <T> T callLocked(Supplier<T> action) {
    localLock.lock();
    try {
      if (sharedDataSource == null || localLock.getHoldCount() > 1) {
        return action.get();
      }
      try (var _ = AdvisoryLock.acquire(sharedDataSource, name)) {
        return action.get();
      }
    } finally {
      localLock.unlock();
    }
  }

  public void runLocked(Runnable action) {
    callLocked(() -> {
      action.run();
      return true;
    });
  }

  boolean isHeldByCurrentThread() {
    return localLock.isHeldByCurrentThread();
  }
}
