package io.waybill.bench.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Measures the time from the start of a send to the start of its worker, on an idle system. */
public final class PickupLatency {
  private static final long PAUSE_MILLIS = 3;
  private static final String TIMEOUT_MESSAGE =
      "The job did not start within " + ProgressMonitor.STALL_TIMEOUT.toSeconds() + " s";
  private static final BlockingQueue<Long> START_TIMES = new LinkedBlockingQueue<>();

  private PickupLatency() {}

  /** Called by the worker as its first statement. */
  public static void recordStart() {
    START_TIMES.add(System.nanoTime());
  }

  /** Sends one job after another, and returns each one's nanoseconds. */
  public static List<Long> measureLatencies(int jobCount, Runnable send)
      throws InterruptedException {
    List<Long> latencies = new ArrayList<>();
    for (int i = 0; i < jobCount; i++) {
      Thread.sleep(PAUSE_MILLIS);
      long start = System.nanoTime();
      send.run();
      Long started = START_TIMES.poll(ProgressMonitor.STALL_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      latencies.add(Objects.requireNonNull(started, TIMEOUT_MESSAGE) - start);
    }
    return latencies;
  }
}
