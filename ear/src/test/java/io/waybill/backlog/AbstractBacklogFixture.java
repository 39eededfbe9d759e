package io.waybill.backlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;

/** A server on which a backlog of 300 jobs exceeds the memory budget and the paging threshold. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AbstractBacklogFixture {
  static final Duration TIMEOUT = Duration.ofSeconds(60);
  static final Duration DAY = Duration.ofDays(1);
  static final int BACKLOG_SIZE = 300;

  // An address pages above 1 MB, and the schedulers share 800 kB.
  private static final int BROKER_MEMORY_BYTES = 2_000_000;
  private static final int BODY_BYTES = 4000;
  private static final int LARGE_BODY_BYTES = 1 << 20;

  final Server server = TestServers.createDedicated();
  final RestClient rest = new RestClient(server);
  final BrokerFiles files = new BrokerFiles(server);

  Waybill waybill;
  Jobs jobs;
  Queues queues;
  HistoryClient history;

  abstract void configureDatabase();

  void configureServer() {
    configureDatabase();
    server.with(
        "WAYBILL_JAVA_OPTS",
        "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m -Dwaybill.broker-memory-bytes="
            + BROKER_MEMORY_BYTES);
    TestArchives.deploy(server, TestArchives.createWar("backlog", BacklogWorker.class));
  }

  void startServer() {
    server.start();
    var remote = new RemoteEjbClient(server);
    waybill = remote.getWaybill();
    jobs = remote.getJobs();
    queues = remote.getQueues();
    history = new HistoryClient(server);
  }

  @AfterAll
  void stopServer() {
    server.close();
  }

  /** Settings are written KEY=VALUE. {@link BacklogWorker} serves the names {@code backlog-*}. */
  String createQueue(String name, String... settings) {
    return queues
        .put(
            name,
            Arrays.stream(settings)
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1])))
        .name();
  }

  static byte[] createBody(String queue) {
    return Arrays.copyOf(BrokerFiles.getMarker(queue).getBytes(UTF_8), BODY_BYTES);
  }

  static byte[] createLargeBody(int seed) {
    var body = new byte[LARGE_BODY_BYTES];
    new Random(seed).nextBytes(body);
    return body;
  }

  /** A job for {@link BacklogWorker}, of the size that a backlog requires. */
  Job createJob(String queue, Object name) {
    return createJob(queue, name, createBody(queue));
  }

  Job createJob(String queue, Object name, Object body) {
    return Job.of(queue, "log", body)
        .withCorrelationId(name.toString())
        .withProperty(BacklogWorker.LOG_FILE, getLogFile(queue).toString());
  }

  Job createFailingJob(String queue, Object name, int failureCount) {
    return createJob(queue, name).withProperty(BacklogWorker.FAILURE_COUNT, failureCount);
  }

  private Path getLogFile(String queue) {
    return server.getDataDirectory().resolveSibling(queue + ".log");
  }

  List<String> readLogLines(String queue) throws IOException {
    return Files.readAllLines(getLogFile(queue));
  }

  static List<Job> createJobs(int count, IntFunction<Job> factory) {
    return IntStream.range(0, count).mapToObj(factory).toList();
  }

  /**
   * Sends a backlog in one transaction, and waits until the scheduler has it. The jobs that were
   * waiting before are then in the hold file, since the oldest move there first.
   */
  List<JobId> sendBacklog(String queue, IntFunction<Job> factory) {
    List<JobId> ids = waybill.sendAll(createJobs(BACKLOG_SIZE, factory));
    assertThat(files.hasPaged("jms.queue.waybill." + queue)).as("%s paged", queue).isTrue();
    awaitHoldFile(queue);
    createWait().until(() -> !jobs.why(ids.getLast()).contains("does not have it"));
    return ids;
  }

  List<JobId> sendBacklog(String queue) {
    return sendBacklog(queue, index -> createJob(queue, index));
  }

  List<JobId> sendDelayedBacklog(String queue) {
    return sendBacklog(queue, index -> createJob(queue, index).withDelay(DAY));
  }

  void awaitHoldFile(String queue) {
    createWait().alias("hold file of " + queue).until(() -> files.findHoldFile(queue).isPresent());
  }

  /** The queue's address pages until the result is closed, which rolls back its sends. */
  JMSContext startPaging(String queue) {
    JMSContext context = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED);
    for (int i = 0; i < 25; i++) {
      context.createProducer().send(JmsClients.createQueue(queue), new byte[50_000]);
    }
    // This call waits for the broker, and so for the earlier sends of its session.
    context.createBrowser(JmsClients.createQueue(queue));
    createWait().until(() -> files.hasPaged("jms.queue.waybill." + queue));
    return context;
  }

  void assertNewJobSucceeds(String queue) {
    history.awaitState(
        waybill.send(createJob(queue, "runnable").withOrderKey("free")), JobState.SUCCEEDED);
  }

  void assertNothingToTake(String queue) {
    assertThat(rest.post("/queues/" + queue + "/take").getStatus()).isEqualTo(204);
  }

  void awaitReason(JobId id, String expectedText) {
    createWait().untilAsserted(() -> assertThat(jobs.why(id)).contains(expectedText));
  }

  List<Integer> awaitAttemptNumbers(JobId id, JobState state) {
    return history.awaitState(id, state).attempts().stream().map(AttemptRecord::number).toList();
  }

  static ConditionFactory createWait() {
    return await().atMost(TIMEOUT).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50));
  }
}
