package io.waybill.bench.pages;

import io.waybill.testbed.LoadPacer;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** The background load while the pages are timed: 1,000 jobs per second. */
final class BackgroundLoad implements AutoCloseable {
  static final String QUEUE = "idle-flow";
  private static final int JOBS_PER_SEND = 50;
  private static final int SENDS_PER_SECOND = 20;
  // Longer than a run, so that slow sends do not lower the average rate.
  private static final Duration MAX_LAG = Duration.ofDays(1);

  private final ExecutorService executor = Executors.newSingleThreadExecutor();
  private final AtomicInteger sentCount = new AtomicInteger();
  private final long start = System.nanoTime();
  private final Future<?> sending;

  BackgroundLoad(SiteClient client) {
    sending = executor.submit(() -> sendUntilClosed(client));
  }

  private boolean sendUntilClosed(SiteClient client) throws Exception {
    var pacer = new LoadPacer(SENDS_PER_SECOND, MAX_LAG);
    pacer.awaitNextCall();
    while (!executor.isShutdown()) {
      client.callSyntheticHistory("send", QUEUE, sentCount.get(), sentCount.get() + JOBS_PER_SEND);
      sentCount.addAndGet(JOBS_PER_SEND);
      pacer.awaitNextCall();
    }
    return true;
  }

  /** Returns the jobs sent per second so far. Rethrows any exception that stopped the sending. */
  double getRate() throws Exception {
    if (sending.isDone()) {
      sending.get();
    }
    return sentCount.get() * 1000.0 / Duration.ofNanos(System.nanoTime() - start).toMillis();
  }

  @Override
  public void close() {
    executor.shutdown();
  }
}
