package io.waybill.server.runtime.cluster;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.waybill.WaybillException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an in-memory copy of stored settings consistent across all nodes.
 *
 * <p>Lock order: {@code updateLock}, which prevents concurrent updates on any two nodes, then this
 * object's monitor, which keeps a reload from overwriting an update with older rows. Peers are
 * called with neither held, so an unresponsive node delays only the caller that waits for it.
 */
public final class ReplicatedCache {
  private final Runnable reload;
  private final ClusterLock updateLock;
  private final @Nullable Runnable peerReload;

  @GuardedBy("this")
  private boolean loaded;

  /** {@code peerReload} blocks until the other nodes have reloaded; null on a single server. */
  ReplicatedCache(Runnable reload, ClusterLock updateLock, @Nullable Runnable peerReload) {
    this.reload = reload;
    this.updateLock = updateLock;
    this.peerReload = peerReload;
  }

  /** Loads the cache for the first time. From then on it applies other nodes' changes. */
  public synchronized void load() {
    reload.run();
    loaded = true;
  }

  /**
   * Runs an action that updates the database and the cache. The cache is current when the action
   * starts, and every other node's cache is current when the outermost update returns. A step that
   * depends on the other nodes' caches belongs after this call.
   */
  public <T> T callUpdate(Supplier<T> action) {
    if (peerReload == null || updateLock.isHeldByCurrentThread()) {
      return callLocked(action);
    }
    T result =
        callLocked(() -> {
          reload.run();
          return action.get();
        });
    try {
      peerReload.run();
    } catch (WaybillException _) {
      // The change is stored, and CacheRefreshTask applies it on a node that missed the request.
    }
    return result;
  }

  private <T> T callLocked(Supplier<T> action) {
    return updateLock.callLocked(() -> {
      synchronized (this) {
        return action.get();
      }
    });
  }

  /** Like {@link #callUpdate}, for an action with no result. */
  public void runUpdate(Runnable action) {
    callUpdate(() -> {
      action.run();
      return true;
    });
  }

  /**
   * Runs an action on the local cache, between two updates. The action must not modify stored data.
   */
  public synchronized void runLocally(Runnable action) {
    action.run();
  }

  /** Reloads the cache to apply other nodes' changes. */
  synchronized void refresh() {
    if (loaded) {
      reload.run();
    }
  }

  synchronized void stop() {
    loaded = false;
  }
}
