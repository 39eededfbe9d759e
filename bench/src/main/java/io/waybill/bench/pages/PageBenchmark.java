package io.waybill.bench.pages;

import io.waybill.bench.client.HttpCaller;
import io.waybill.bench.client.ServerEndpoints;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.Round;
import io.waybill.bench.scenario.BenchAppClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Fills a server's history, times every page and kind of search, then times the ledger. */
public final class PageBenchmark {
  private static final String LINE_FORMAT = "| %-42s | %-10s | %7s | %7s | %7s | %-6s |%n";
  private static final int TARGET_MILLIS = 300;
  private static final int WARM_UP = 10;
  private static final int SAMPLES = 40;

  private final SiteClient client;
  private final String database;
  private final int jobCount;
  private final boolean smoke;

  private PageBenchmark(SiteClient client, String database, int jobCount, boolean smoke) {
    this.client = client;
    this.database = database;
    this.jobCount = smoke ? 20_000 : jobCount;
    this.smoke = smoke;
  }

  /** Measures with four million jobs in PostgreSQL, or one million in H2. */
  public static void measure(
      BenchAppClient app, ServerEndpoints endpoints, boolean h2, boolean smoke) throws Exception {
    HttpCaller api = HttpCaller.forApi(endpoints);
    var client = new SiteClient(app, api, new HttpCaller(api.root().resolve(".."), api.headers()));
    new PageBenchmark(client, h2 ? "H2" : "PostgreSQL", h2 ? 1_000_000 : 4_000_000, smoke).run(!h2);
  }

  private void run(boolean indexLater) throws Exception {
    var loader = new HistoryLoader(client, jobCount);
    client.callSyntheticHistory("queues");
    Round fill =
        Round.of(
            jobCount,
            indexLater
                ? () -> loader.addAndThenIndex(jobCount)
                : () -> loader.addJobs(jobCount, true));
    System.err.printf(
        Locale.ROOT,
        "Filled %s with %,d jobs in %d s.%n",
        database,
        jobCount,
        fill.time().toSeconds());
    timePages(
        PageRequest.createAll(
            loader.getSyntheticHistory(), findMostFrequentCause(), createPageData()));

    var table = new ResultTable();
    int round = jobCount / 100;
    table.add("ledger-all-indexes", database, loader.measureWrites(round, true));
    table.add("ledger-no-values", database, loader.measureWrites(round, false));
    client.executeSql("drop index job_by_lane");
    table.add("ledger-key-only", database, loader.measureWrites(round, false));
  }

  /** Creates data for the other pages, and returns the id of the last job of a real backlog. */
  private String createPageData() throws IOException {
    client.put("queues/" + BackgroundLoad.QUEUE, "{}");
    client.put("queues/audit@prices", "{\"pull\": true}");
    client.put("queues/collecting", "{\"batchOnRequest\": true}");
    client.put("queues/backlog", "{\"pull\": true}");
    client.put("schedules/nightly", "{\"cron\": \"5 2 1 1 *\", \"queue\": \"backlog\"}");
    client.callSyntheticHistory("send", "collecting", 0, 1000);
    return client.callSyntheticHistory("send", "backlog", 0, jobCount / 200);
  }

  private String findMostFrequentCause() throws IOException {
    return Pattern.compile("\"id\":\"([^\"]+)")
        .matcher(client.get("api/failures"))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private void timePages(List<PageRequest> requests) throws Exception {
    var random = new Random(1);
    Map<PageRequest, List<Long>> latencies = new LinkedHashMap<>();
    try (var backgroundLoad = new BackgroundLoad(client)) {
      // Each iteration requests every page once, so that a slow period affects them all equally.
      for (int iteration = smoke ? 0 : -WARM_UP; iteration < (smoke ? 2 : SAMPLES); iteration++) {
        for (PageRequest request : requests) {
          long nanos = timeRequest(request, random.nextInt(jobCount / 30, jobCount / 3) * 3);
          if (iteration >= 0) {
            latencies.computeIfAbsent(request, first -> new ArrayList<>()).add(nanos);
          }
        }
      }
      System.out.printf(
          Locale.ROOT,
          "%n%,d jobs in %s, and %,.0f more per second.%n%n",
          jobCount,
          database,
          backgroundLoad.getRate());
    }
    System.out.printf(LINE_FORMAT, "Page", "Database", "ms p50", "ms p95", "ms max", "Target");
    System.out.printf(LINE_FORMAT, "---", "---", "--:", "--:", "--:", "---");
    latencies.forEach(
        (request, nanos) -> printResult(request, new Round(nanos.size(), Duration.ZERO, nanos)));
    System.out.println();
  }

  private long timeRequest(PageRequest request, int job) throws IOException {
    String address = request.address().apply(job);
    long start = System.nanoTime();
    String response = client.get(address);
    long nanos = System.nanoTime() - start;
    if (!response.contains(request.expectedText())) {
      throw new IllegalStateException(
          "%s does not contain %s: %s".formatted(address, request.expectedText(), response));
    }
    return nanos;
  }

  private void printResult(PageRequest request, Round round) {
    System.out.printf(
        LINE_FORMAT,
        request.name(),
        database,
        Math.round(round.getPercentileMillis(50)),
        Math.round(round.getPercentileMillis(95)),
        Math.round(round.getPercentileMillis(100)),
        round.getPercentileMillis(95) <= TARGET_MILLIS ? "met" : "missed");
  }
}
