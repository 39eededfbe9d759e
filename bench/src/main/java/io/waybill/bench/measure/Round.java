package io.waybill.bench.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/**
 * One timed execution of a workload.
 *
 * @param latencies each call's nanoseconds, in a round that measures them; otherwise empty
 */
public record Round(int jobCount, Duration time, List<Long> latencies) {
  /** The timed part of a round. */
  @FunctionalInterface
  public interface Work {
    /** Returns when the jobs are done and recorded. */
    void run() throws Exception;
  }

  /** Times the work. */
  public static Round of(int jobCount, Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return new Round(jobCount, Duration.ofNanos(System.nanoTime() - start), List.of());
  }

  /** Times work that measures its own calls. */
  public static Round ofLatencies(Callable<List<Long>> work) throws Exception {
    long start = System.nanoTime();
    List<Long> latencies = work.call();
    return new Round(latencies.size(), Duration.ofNanos(System.nanoTime() - start), latencies);
  }

  /** Times each of {@code callCount} sequential calls. */
  public static Round ofCalls(int callCount, Work call) throws Exception {
    return ofLatencies(() -> {
      List<Long> latencies = new ArrayList<>();
      for (int i = 0; i < callCount; i++) {
        latencies.add(of(1, call).time.toNanos());
      }
      return latencies;
    });
  }

  /** Splits its latencies into {@code partCount} rounds. */
  public List<Round> split(int partCount) {
    int size = jobCount / partCount;
    return IntStream.range(0, partCount)
        .mapToObj(i ->
            new Round(size, time.dividedBy(partCount), latencies.subList(i * size, (i + 1) * size)))
        .toList();
  }

  /** Jobs per second. */
  public double getRate() {
    return jobCount * 1e9 / time.toNanos();
  }

  /** Returns the latency at {@code percentile} in milliseconds, by nearest rank. */
  public double getPercentileMillis(int percentile) {
    int rank = (latencies.size() * percentile + 99) / 100;
    return latencies.stream().sorted().toList().get(rank - 1) / 1e6;
  }
}
