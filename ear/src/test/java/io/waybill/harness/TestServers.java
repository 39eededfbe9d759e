package io.waybill.harness;

import io.waybill.testbed.Server;
import java.util.concurrent.atomic.AtomicInteger;

/** The servers of a test run, on the port offsets from {@code WAYBILL_TEST_OFFSET} upwards. */
public final class TestServers {
  private static final int DEDICATED_OFFSET_COUNT = 20;

  // Test classes run in two JVMs at once, each with its own servers.
  private static final int FIRST_OFFSET =
      Integer.parseInt(System.getenv().getOrDefault("WAYBILL_TEST_OFFSET", "1100"))
          + (Integer.getInteger("fork", 1) - 1) * (DEDICATED_OFFSET_COUNT + 1);
  private static final AtomicInteger dedicatedServerCount = new AtomicInteger();

  private static Server sharedServer;

  private TestServers() {}

  /** The running server that ordinary tests share. Each test uses queue names of its own. */
  public static synchronized Server getShared() {
    if (sharedServer == null) {
      sharedServer = createServer(FIRST_OFFSET).start();
    }
    return sharedServer;
  }

  /**
   * Creates an unstarted server for a test that kills, restarts or configures it. The caller must
   * close it.
   */
  public static Server createDedicated() {
    return createServer(allocatePortOffset());
  }

  /** Allocates a port offset for a server that the test starts by other means. */
  public static int allocatePortOffset() {
    return FIRST_OFFSET + 1 + dedicatedServerCount.getAndIncrement() % DEDICATED_OFFSET_COUNT;
  }

  // A test server is short-lived, so the optimising compiler costs more time than it saves.
  private static Server createServer(int offset) {
    return new Server(offset)
        .with("WAYBILL_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m");
  }
}
