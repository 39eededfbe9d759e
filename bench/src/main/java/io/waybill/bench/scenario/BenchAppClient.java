package io.waybill.bench.scenario;

import static java.util.stream.Collectors.joining;

import io.waybill.JobState;
import io.waybill.bench.client.HttpCaller;
import io.waybill.bench.client.ServerEndpoints;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.bench.matrix.SystemUnderTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The client of the deployed application. It tracks the rows that the history should contain after
 * the rounds so far.
 */
public final class BenchAppClient implements SystemUnderTest {
  private final Set<String> expectedRows = new TreeSet<>();
  private final HttpCaller http;
  private long expectedEffects;
  private int nameCounter;

  /** For a server on which the application is deployed. */
  public BenchAppClient(ServerEndpoints endpoints) {
    http = new HttpCaller(endpoints.web().resolve("/waybill-bench/"), Map.of());
  }

  /** Runs a command, given as its path segments. */
  public String runCommand(Object... path) throws IOException {
    return http.post(Stream.of(path).map(Object::toString).collect(joining("/")), "");
  }

  /** Runs a command that takes text. */
  public String post(String path, String text) throws IOException {
    return http.post(path, text);
  }

  /** Runs a command that returns numbers. */
  public List<Long> queryNumbers(Object... path) throws IOException {
    return runCommand(path).lines().map(Long::valueOf).toList();
  }

  /** A name that no round has used, so that a round's counts are its own. */
  public String generateName(String prefix) {
    return prefix + "-" + ++nameCounter;
  }

  /** Creates or changes a queue, given {@code SETTING=VALUE}s, and restarts the workers' count. */
  public String createQueue(String queue, String... settings) throws IOException {
    http.post("queues/create/" + queue, String.join("\n", settings));
    return queue;
  }

  @Override
  public String createWorkerQueue() throws IOException {
    return createQueue(generateName("idle"));
  }

  @Override
  public String createTopic() throws IOException {
    String topic = generateName("topic");
    runCommand("queues/create-topic", topic);
    createQueue(SystemUnderTest.getSubscriptionName(topic));
    return topic;
  }

  @Override
  public String createFilledQueue(int jobCount, int bodyBytes) throws IOException {
    String queue = createQueue(generateName("idle"), "pull=true");
    sendJobs(queue, jobCount, bodyBytes);
    runCommand("queues/await-history", queue, JobState.WAITING.name(), jobCount);
    return queue;
  }

  /** Sends an even number of jobs, in the largest commits that suit it. */
  public void sendJobs(String queue, int jobCount, int bodyBytes) throws IOException {
    runCommand(
        "facade/send",
        queue,
        jobCount,
        bodyBytes > 10_000 ? 2 : jobCount % 100 == 0 ? 100 : jobCount % 20 == 0 ? 20 : 2,
        bodyBytes);
  }

  @Override
  public void awaitProcessed(String queue, int jobCount) throws IOException {
    runCommand("queues/await-workers", jobCount);
    awaitSucceeded(queue, jobCount);
  }

  @Override
  public void awaitSucceeded(String queue, int jobCount) throws IOException {
    runCommand("queues/await-history", queue, JobState.SUCCEEDED.name(), jobCount);
    expectSucceeded(queue, jobCount);
  }

  void expectSucceeded(String queue, int jobCount) {
    expectedRows.add(queue + " " + JobState.SUCCEEDED + " " + jobCount);
  }

  void expectEffects(int jobCount) {
    expectedEffects += jobCount;
  }

  /**
   * Fails unless each job has exactly one succeeded row, each transactional job has its effect, and
   * no other row exists.
   */
  public void checkRows() throws IOException {
    Set<String> unexpected = new TreeSet<>(runCommand("rows").lines().toList());
    Set<String> missing = new TreeSet<>(expectedRows);
    missing.removeAll(unexpected);
    unexpected.removeAll(expectedRows);
    if (!missing.isEmpty() || !unexpected.isEmpty()) {
      throw new IllegalStateException(
          "History rows differ: missing %s, unexpected %s".formatted(missing, unexpected));
    }
    ProgressMonitor.assertCount(
        "rows of the transactional workers", expectedEffects, queryNumbers("effects/count").get(0));
  }

  /** The jobs in the history. */
  long getHistorySize() {
    return expectedRows.stream()
        .mapToLong(row -> Long.parseLong(row.substring(row.lastIndexOf(' ') + 1)))
        .sum();
  }

  /** Checks the history, and then empties it. */
  void emptyHistory() throws IOException {
    checkRows();
    runCommand("rows/empty");
    expectedRows.clear();
  }
}
