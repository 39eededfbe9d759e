package io.waybill.bench.app.scheduling;

import io.waybill.bench.load.ProgressMonitor;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Passes latencies, in nanoseconds, from the workers to the request that reports them. */
@ApplicationScoped
public class LatencySamples {
  private final BlockingQueue<Long> samples = new LinkedBlockingQueue<>();
  private final AtomicLong lastMemberEndNanos = new AtomicLong(Long.MIN_VALUE);

  void addSample(long nanos) {
    samples.add(nanos);
  }

  void recordMemberEnd() {
    lastMemberEndNanos.accumulateAndGet(System.nanoTime(), Math::max);
  }

  void recordJoinStart() {
    addSample(System.nanoTime() - lastMemberEndNanos.get());
  }

  long takeSample() throws InterruptedException {
    long timeoutSeconds = ProgressMonitor.STALL_TIMEOUT.toSeconds();
    return Objects.requireNonNull(
        samples.poll(timeoutSeconds, TimeUnit.SECONDS),
        "No job started within " + timeoutSeconds + " s");
  }
}
