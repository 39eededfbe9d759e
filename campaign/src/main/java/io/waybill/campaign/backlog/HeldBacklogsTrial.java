package io.waybill.campaign.backlog;

import io.waybill.campaign.ResourceUsage;
import io.waybill.campaign.environment.NodeHttpClient;
import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Adds the backlogs to one server and measures beside each. Then kills the server, which holds them
 * all, and measures beside each again.
 */
public final class HeldBacklogsTrial {
  /** A 1 GB heap, and the optimising compiler, which the fault trials turn off. */
  public static final String JAVA_OPTIONS =
      "-Xmx1g -XX:TieredStopAtLevel=4 -XX:ReservedCodeCacheSize=240m";

  private static final String QUEUE_SETTINGS =
      "{\"retryDelay\": \"1d\", \"maxRetryDelay\": \"1d\", \"concurrency\": 64}";
  private static final int SENDER_COUNT = 3;
  private static final int JOBS_PER_REQUEST = 20_000;
  private static final int PROBE_COUNT = 1000;
  private static final Duration STALL_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

  private final TestEnvironment environment;
  private final NodeHttpClient client;
  private final double scale;
  private final List<BacklogSample> samples = new ArrayList<>();

  /** {@code scale} multiplies the size of each backlog. */
  public HeldBacklogsTrial(TestEnvironment environment, double scale) {
    this.environment = environment;
    this.scale = scale;
    client = environment.createHttpClient();
  }

  /** Prints the result table, and returns whether every target was met. */
  public boolean run(List<Backlog> backlogs) throws Exception {
    environment.start();
    System.out.println(BacklogSample.TABLE_HEADER);
    for (Backlog backlog : backlogs) {
      Instant fillStartedAt = Instant.now();
      fillQueue(backlog);
      awaitHistory(backlog);
      System.err.printf(
          "Filled %s in %d s%n", backlog, fillStartedAt.until(Instant.now()).toSeconds());
      takeSample(backlog, null);
    }
    Server server = environment.nodes.getFirst();
    server.kill();
    Instant killedAt = Instant.now();
    server.start();
    // The restart ends when a job has run, whatever the server has printed.
    measureStartLatencies(backlogs.getFirst(), 1);
    Duration restartTime = killedAt.until(Instant.now());
    for (Backlog backlog : backlogs) {
      takeSample(backlog, restartTime);
    }
    return samples.stream().allMatch(sample -> sample.findMisses().isEmpty());
  }

  private void fillQueue(Backlog backlog) throws Exception {
    client.callApi("PUT", "/queues/" + backlog.getQueue(), QUEUE_SETTINGS);
    List<Callable<String>> requests = new ArrayList<>();
    int jobCount = backlog.getJobCount(scale) + backlog.getBlockingJobCount();
    for (int remaining = jobCount; remaining > 0; remaining -= JOBS_PER_REQUEST) {
      String path =
          "/backlog/fill?queue=%s&count=%d&%s"
              .formatted(
                  backlog.getQueue(), Math.min(remaining, JOBS_PER_REQUEST), backlog.sendQuery);
      requests.add(() -> client.callApplication(path));
    }
    try (var executor = Executors.newFixedThreadPool(SENDER_COUNT)) {
      for (Future<String> response : executor.invokeAll(requests)) {
        response.get();
      }
    }
  }

  /** Returns when the history has every job in the backlog's state, or its count has stalled. */
  private void awaitHistory(Backlog backlog) throws IOException, InterruptedException {
    long previousCount = -1;
    Instant changedAt = Instant.now();
    while (previousCount < backlog.getJobCount(scale)
        && Instant.now().isBefore(changedAt.plus(STALL_TIMEOUT))) {
      Thread.sleep(POLL_INTERVAL);
      long count = countInHistory(backlog);
      if (count != previousCount) {
        previousCount = count;
        changedAt = Instant.now();
      }
    }
  }

  private void takeSample(Backlog backlog, @Nullable Duration restartTime)
      throws IOException, InterruptedException {
    List<Long> startLatencyNanos = measureStartLatencies(backlog, PROBE_COUNT);
    // A search returns only once the history has caught up with the broker.
    client.callApi("GET", "/jobs?limit=1", "");
    var sample =
        new BacklogSample(
            backlog,
            backlog.getJobCount(scale),
            countInHistory(backlog),
            countInBroker(backlog) - backlog.getBlockingJobCount(),
            startLatencyNanos,
            ResourceUsage.fetch(client).heapMegabytes(),
            restartTime);
    samples.add(sample);
    System.out.println(sample.formatRow());
  }

  private List<Long> measureStartLatencies(Backlog backlog, int jobCount)
      throws IOException, InterruptedException {
    return client
        .callApplication("/backlog/probe?queue=%s&count=%d".formatted(backlog.getQueue(), jobCount))
        .lines()
        .map(Long::valueOf)
        .toList();
  }

  private long countInHistory(Backlog backlog) throws IOException, InterruptedException {
    return client
        .callApi("GET", "/queues/" + backlog.getQueue(), "")
        .required("counts")
        .required(backlog.state)
        .asLong();
  }

  private long countInBroker(Backlog backlog) throws IOException, InterruptedException {
    return Long.parseLong(client.callApplication("/message-count?queue=" + backlog.getQueue()));
  }
}
