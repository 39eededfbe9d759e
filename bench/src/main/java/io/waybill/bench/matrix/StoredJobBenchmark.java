package io.waybill.bench.matrix;

import io.waybill.JobState;
import io.waybill.bench.load.AdminClient;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.bench.scenario.BenchAppClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The cells that operate on stored jobs, for which a plain broker has no equivalent. */
final class StoredJobBenchmark {
  private static final int MAX_JOBS = 20_000;
  private static final int MAX_BYTES = 40_000_000;

  private final FeatureMatrix matrix;
  private final BenchAppClient app;
  private final Map<Integer, String> searchableQueues = new HashMap<>();
  private final Random random = new Random(1);

  StoredJobBenchmark(FeatureMatrix matrix) {
    this.matrix = matrix;
    this.app = matrix.app();
  }

  void measure(String name, AdminClient adminClient) throws Exception {
    for (int bodyBytes : FeatureMatrix.SIZES) {
      String suffix = "/" + name + "/" + bodyBytes;
      int jobCount = getJobCount(bodyBytes);
      matrix.measureCell(
          "search" + suffix,
          ResultTable.WAYBILL,
          RoundTiming.BRIEF,
          timing -> measureSearches(adminClient, getSearchableQueue(bodyBytes), jobCount, timing));
      matrix.measureCell(
          "export" + suffix,
          ResultTable.WAYBILL,
          RoundTiming.BRIEF,
          timing -> measureExports(adminClient, getSearchableQueue(bodyBytes), jobCount));
      matrix.measureCell(
          "bulk-retry" + suffix,
          ResultTable.WAYBILL,
          RoundTiming.BRIEF,
          timing -> List.of(measureBulkRetry(adminClient, jobCount, bodyBytes)));
    }
  }

  /** Measures the features that a queue's settings drive, whichever interface set them. */
  void measureBackgroundFeatures() throws Exception {
    for (int bodyBytes : FeatureMatrix.SIZES) {
      matrix.measureCell(
          "batch/local/" + bodyBytes,
          ResultTable.WAYBILL,
          RoundTiming.BRIEF,
          timing -> List.of(measureBatch(getJobCount(bodyBytes), bodyBytes)));
      matrix.measureCell(
          "retention/local/" + bodyBytes,
          ResultTable.WAYBILL,
          RoundTiming.BRIEF,
          timing -> List.of(measureRetention(getJobCount(bodyBytes), bodyBytes)));
    }
  }

  private int getJobCount(int bodyBytes) {
    return matrix.smoke() ? 4 : Math.min(MAX_JOBS, MAX_BYTES / bodyBytes);
  }

  private String getSearchableQueue(int bodyBytes) throws Exception {
    String queue = searchableQueues.get(bodyBytes);
    if (queue == null) {
      queue = app.createWorkerQueue();
      app.runCommand("facade/send-orders", queue, getJobCount(bodyBytes), bodyBytes);
      app.awaitProcessed(queue, getJobCount(bodyBytes));
      searchableQueues.put(bodyBytes, queue);
    }
    return queue;
  }

  private List<Round> measureSearches(
      AdminClient adminClient, String queue, int jobCount, RoundTiming timing) throws Exception {
    return timing.measureRounds(
        1,
        searchCount ->
            Round.ofCalls(
                searchCount, () -> adminClient.searchJob(queue + "-" + random.nextInt(jobCount))));
  }

  private static List<Round> measureExports(AdminClient adminClient, String queue, int jobCount)
      throws Exception {
    List<Round> rounds = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      rounds.add(Round.of(jobCount, () -> adminClient.exportJobs(queue, jobCount)));
    }
    return rounds;
  }

  private Round measureBulkRetry(AdminClient adminClient, int jobCount, int bodyBytes)
      throws Exception {
    String queue = app.createQueue(app.generateName("broken"), "maxAttempts=1");
    app.sendJobs(queue, jobCount, bodyBytes);
    app.runCommand("queues/await-history", queue, JobState.FAILED.name(), jobCount);
    app.runCommand("admin/fix", queue);
    return Round.of(
        jobCount,
        () -> {
          adminClient.retryFailures(queue);
          app.awaitProcessed(queue, jobCount);
        });
  }

  private Round measureRetention(int jobCount, int bodyBytes) throws Exception {
    String queue = app.createWorkerQueue();
    app.sendJobs(queue, jobCount, bodyBytes);
    app.runCommand("queues/await-history", queue, JobState.SUCCEEDED.name(), jobCount);
    return Round.of(
        jobCount,
        () -> {
          app.createQueue(queue, "keepSucceeded=1s");
          app.runCommand("queues/await-removed", queue, jobCount);
        });
  }

  private Round measureBatch(int itemCount, int bodyBytes) throws Exception {
    String queue = app.createQueue(app.generateName("collecting"), "batchSize=" + itemCount);
    return Round.of(
        itemCount,
        () -> {
          app.sendJobs(queue, itemCount, bodyBytes);
          app.runCommand("queues/await-workers", itemCount);
          // The batch is a job too.
          app.awaitSucceeded(queue, itemCount + 1);
        });
  }
}
