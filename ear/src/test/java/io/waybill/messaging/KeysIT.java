package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.messaging.QueueClient.Delivery;
import io.waybill.messaging.QueueClient.FacadeClient;
import io.waybill.messaging.QueueClient.Protocol;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each feature over each protocol, for a worker and for a pulling consumer of that protocol. */
@ParameterizedClass(name = "{0}, pull={1}")
@MethodSource("listConfigurations")
class KeysIT extends AbstractMessagingTest {
  private static boolean workerDeployed;

  @Parameter(0)
  Protocol protocol;

  @Parameter(1)
  boolean pull;

  private QueueClient client;
  private String queue;
  private String outputQueue;

  static Stream<Arguments> listConfigurations() {
    return Stream.of(Protocol.values())
        .flatMap(
            protocol -> Stream.of(Arguments.of(protocol, false), Arguments.of(protocol, true)));
  }

  static void deployRelayWorker() {
    if (!workerDeployed) {
      TestArchives.deploy(
          TestServers.getShared(), TestArchives.createWar("relay-worker", RelayWorker.class));
      workerDeployed = true;
    }
  }

  @BeforeEach
  void createQueuesAndClient() throws IOException {
    deployRelayWorker();
    queue = createQueue(generateName("relayed"), "pull=" + pull);
    outputQueue = pull ? queue : createQueue(RelayWorker.OUTPUT_PREFIX + queue, "pull=true");
    client = protocol.connect(server);
  }

  @AfterEach
  void closeClient() throws IOException {
    client.close();
  }

  @Test
  void fairnessKeysAlternate() throws Exception {
    queues.put(queue, Map.of("concurrency", "1"));
    queues.pause(queue);
    for (String body : List.of("a1", "a2", "a3", "a4", "b1", "b2")) {
      sendWithFairnessKey(body);
    }
    queues.resume(queue);
    List<String> bodies = new ArrayList<>();
    while (bodies.size() < 6) {
      bodies.add(takeJob().complete());
    }
    assertThat(String.join(" ", bodies)).isIn("a1 b1 a2 b2 a3 a4", "b1 a1 b2 a2 a3 a4");
  }

  @Test
  void concurrencyPerKeyBlocksOnlyItsKey() throws Exception {
    queues.put(queue, Map.of("concurrencyPerKey", "1"));
    sendWithFairnessKey("a1");
    Delivery first = takeJob();
    // A STOMP subscription holds one unacknowledged job, so the second key needs its own.
    try (QueueClient secondClient = protocol.connect(server)) {
      assertOnlySecondKeyStarts(secondClient);
      history.awaitCount(queue, JobState.SUCCEEDED, 1);
    }
    first.complete();
    assertThat(takeJob().complete()).isEqualTo("a2");
  }

  @Test
  void rateLimitPerKeyBlocksOnlyItsKey() throws Exception {
    queues.put(queue, Map.of("rateLimitPerKey", "1", "ratePeriod", "1h"));
    sendWithFairnessKey("a1");
    takeJob().complete();
    assertOnlySecondKeyStarts(client);
    queues.put(queue, Map.of("ratePeriod", "10ms"));
    assertThat(takeJob().complete()).isEqualTo("a2");
  }

  private void assertOnlySecondKeyStarts(QueueClient consumer) throws Exception {
    sendWithFairnessKey("a2");
    sendWithFairnessKey("b1");
    assertThat(takeJob(consumer).complete()).isEqualTo("b1");
    assertThat(waybill.receive(outputQueue, Duration.ofMillis(100))).isEmpty();
    history.awaitCount(queue, JobState.WAITING, 1);
  }

  @Test
  void uniqueKeyCreatesOneJobUntilThatJobStarts() throws Exception {
    queues.pause(queue);
    client.send(queue, "first", Map.of("uniqueKey", "k"));
    client.send(queue, "duplicate", Map.of("uniqueKey", " k "));
    assertThat(history.getAllJobs(queue)).hasSize(1);
    queues.resume(queue);
    Delivery running = takeJob();
    client.send(queue, "next", Map.of("uniqueKey", "k"));
    assertThat(running.complete()).isEqualTo("first");
    assertThat(takeJob().complete()).isEqualTo("next");
    history.awaitCount(queue, JobState.SUCCEEDED, 2);
  }

  @Test
  void debounceReplacesTheBodyAndRestartsTheDelay() throws Exception {
    client.send(queue, "first", Map.of("uniqueKey", "k", "debounce", "1h"));
    JobRecord first = awaitSingleJob(queue, JobState.SCHEDULED);
    client.send(queue, "second", Map.of("uniqueKey", "k", "debounce", "2 hours"));
    assertThat(awaitSingleJob(queue, JobState.SCHEDULED).dueAt())
        .isAfterOrEqualTo(first.dueAt().plus(Duration.ofHours(1)));
    client.send(queue, "third", Map.of("uniqueKey", "k", "debounce", "20ms", "label", "latest"));
    assertThat(takeJob().complete()).isEqualTo("third");
    JobRecord finished = awaitSingleJob(queue, JobState.SUCCEEDED);
    assertThat(finished.id()).isEqualTo(first.id());
    assertThat(finished.label()).isEqualTo("latest");
    try (var body = jobs.body(first.id())) {
      assertThat(body.text()).isEqualTo("third");
    }
  }

  @Test
  void runNowStartsADelayedJob() throws Exception {
    client.send(queue, "delayed", Map.of("delay", "1h"));
    JobRecord job = awaitSingleJob(queue, JobState.SCHEDULED);
    if (protocol == Protocol.HTTP) {
      new RestClient(server).post("/jobs/" + job.id() + "/run-now").assertSuccess();
    } else {
      assertThat(jobs.runNow(job.id()).state()).isIn(JobState.WAITING, JobState.RUNNING);
    }
    assertThat(takeJob().complete()).isEqualTo("delayed");
    assertThat(awaitSingleJob(queue, JobState.SUCCEEDED).log())
        .anyMatch(line -> line.text().endsWith("by admin"));
  }

  private void sendWithFairnessKey(String body) throws IOException {
    client.send(queue, body, Map.of("fairnessKey", body.substring(0, 1)));
  }

  private Delivery takeJob() throws Exception {
    return takeJob(client);
  }

  private Delivery takeJob(QueueClient consumer) throws Exception {
    return (pull ? consumer : new FacadeClient(waybill)).take(outputQueue);
  }
}
