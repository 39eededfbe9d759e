package io.waybill.server.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.WaybillException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ReplicatedCacheTest {
  private final List<String> steps = new ArrayList<>();

  @Test
  void nestedUpdatesReloadOnceBeforeAndNotifyPeersOnceAfter() {
    ReplicatedCache cache = createCache(() -> steps.add("peers"));
    cache.runUpdate(() -> {
      cache.runUpdate(() -> steps.add("inner"));
      steps.add("outer");
    });
    assertThat(steps).containsExactly("reload", "inner", "outer", "peers");
  }

  @Test
  void unresponsivePeerBlocksNoOtherUpdate() throws Exception {
    var peerCalled = new CompletableFuture<Boolean>();
    var peerResponse = new Semaphore(0);
    ReplicatedCache cache =
        createCache(() -> {
          if (peerCalled.complete(true)) {
            peerResponse.acquireUninterruptibly();
          }
        });
    Thread.startVirtualThread(() -> cache.runUpdate(() -> {}));
    try {
      peerCalled.get(30, TimeUnit.SECONDS);
      var secondUpdate = CompletableFuture.supplyAsync(() -> cache.callUpdate(() -> "stored"));
      assertThat(secondUpdate.get(30, TimeUnit.SECONDS)).isEqualTo("stored");
    } finally {
      peerResponse.release();
    }
  }

  @Test
  void peerFailureDoesNotFailAStoredUpdate() {
    ReplicatedCache cache =
        createCache(() -> {
          throw WaybillException.unavailable("timeout", null);
        });
    assertThat(cache.callUpdate(() -> "stored")).isEqualTo("stored");
  }

  private ReplicatedCache createCache(Runnable peerReload) {
    return new ReplicatedCache(
        () -> steps.add("reload"), new ClusterLock("test", null), peerReload);
  }
}
