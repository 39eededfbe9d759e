package io.waybill.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import io.waybill.Job;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sends and consumes with each stock client library. */
class ClientMatrixIT {
  private static final String QUEUE_PREFIX = "jms.queue.waybill.";
  private static final String TOPIC_PREFIX = "jms.topic.waybill.";
  private static final int BACKLOG_SIZE = 200;
  private static final AtomicInteger queueCount = new AtomicInteger();

  private final String queue = "matrix-" + queueCount.incrementAndGet();
  private final String address = QUEUE_PREFIX + queue;
  private Server server = TestServers.getShared();

  @BeforeAll
  static void installClients() {
    ClientLibrary.installLibraries();
    ClientLibrary.deployServlet(TestServers.getShared());
  }

  @AfterAll
  static void undeployServlet() {
    TestServers.getShared().undeploy("jms-context.war");
  }

  @ParameterizedTest
  @EnumSource
  void sendIsEitherAJobOrAnErrorThatNamesTheAddress(ClientLibrary library) throws Exception {
    createQueue(0, Map.of());
    String topic = queue + "-topic";
    new RemoteEjbClient(server).getQueues().put("copy@" + topic, Map.of("pull", "true"));
    try (ProtocolClient client = library.startClient(server)) {
      assertThat(client.executeCommand("send " + address + " documented")).isEqualTo("ok ");
      assertThat(client.executeCommand("send-topic " + TOPIC_PREFIX + topic + " published"))
          .isEqualTo("ok ");

      for (String prefix :
          List.of("send " + QUEUE_PREFIX, "send waybill.", "send-topic " + TOPIC_PREFIX)) {
        assertThat(client.executeCommand(prefix + "no-such-name lost"))
            .as(prefix)
            .startsWith("error ")
            .contains("no-such-name");
      }

      var acceptedBodies = new ArrayList<>(List.of("documented"));
      for (String misspelled :
          List.of(
              QUEUE_PREFIX + queue.toUpperCase(Locale.ROOT),
              queue,
              "/queue/" + queue,
              "jms.queue." + queue,
              "waybill." + queue)) {
        String response = client.executeCommand("send " + misspelled + " " + misspelled);
        if (response.equals("ok ")) {
          acceptedBodies.add(misspelled);
        } else {
          assertThat(response).as(misspelled).contains(address);
        }
      }
      assertThat(awaitWaitingBodies(queue, acceptedBodies.size()))
          .containsExactlyInAnyOrderElementsOf(acceptedBodies);
      assertThat(awaitWaitingBodies("copy@" + topic, 1)).containsExactly("published");
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"SPRING", "IN_SERVER"})
  void acknowledgedJobsSucceedInOneAttempt(ClientLibrary library) throws Exception {
    receiveEachJob(library, "receive-acknowledge");
  }

  @ParameterizedTest
  @EnumSource(names = {"ARTEMIS", "JBOSS_CLIENT", "IN_SERVER", "SPRING"})
  void pollingWithAutomaticAcknowledgementTakesOneAttemptForEachJob(ClientLibrary library)
      throws Exception {
    receiveEachJob(library, "receive-auto");
  }

  @ParameterizedTest
  @EnumSource(names = {"STOMP_PY", "STOMPJS"})
  void stompSubscriptionWithAutomaticAcknowledgementIsRefused(ClientLibrary library)
      throws Exception {
    createQueue(BACKLOG_SIZE, Map.of());
    try (ProtocolClient client = library.startClient(server)) {
      assertThat(client.executeCommand("receive-auto " + address))
          .startsWith("error ")
          .contains("client-individual");
    }
    awaitCounts(Map.of(JobState.WAITING, BACKLOG_SIZE));
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"SPRING", "IN_SERVER"})
  void closeWithoutAcknowledgementReturnsEveryJob(ClientLibrary library) throws Exception {
    List<String> bodies = createQueue(49, Map.of("retryDelay", "100ms"));
    try (ProtocolClient client = library.startClient(server)) {
      assertThat(client.executeCommand("receive-close " + address)).isEqualTo("ok job-0");
      assertThat(takeAllJobs(bodies.size())).containsExactlyInAnyOrderElementsOf(bodies);
    }
    assertThat(new HistoryClient(server).getAllJobs(queue))
        .filteredOn(job -> job.attempts().size() > 1)
        .hasSizeLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"IN_SERVER", "IN_SERVER_JTA"})
  void killedConsumerCostsOnlyTheJobThatItReceived(ClientLibrary library) throws Exception {
    createQueue(BACKLOG_SIZE, Map.of("maxAttempts", "1"));
    try (ProtocolClient client = library.startClient(server)) {
      assertThat(client.executeCommand("receive-hold " + address)).isEqualTo("ok job-0");
    }
    // By default Spring acknowledges a message before it calls the listener method.
    JobState outcome = library == ClientLibrary.SPRING ? JobState.SUCCEEDED : JobState.FAILED;
    awaitCounts(Map.of(outcome, 1, JobState.WAITING, BACKLOG_SIZE - 1));
  }

  @Test
  void stoppedSpringListenerLeavesTheJobsThatItDidNotReceive() throws Exception {
    createQueue(BACKLOG_SIZE, Map.of("maxAttempts", "1"));
    try (ProtocolClient client = ClientLibrary.SPRING.startClient(server)) {
      String response = client.executeCommand("listen " + address + " 15");
      assertThat(response).startsWith("ok job-0 job-1 ").doesNotContain("null");
      int receivedCount = response.split(" ", -1).length - (response.endsWith(" ") ? 2 : 1);
      awaitCounts(
          Map.of(
              JobState.SUCCEEDED, receivedCount, JobState.WAITING, BACKLOG_SIZE - receivedCount));
    }
  }

  @Test
  void serverKilledDuringAnInServerReceiveKeepsEveryJob() throws Exception {
    try (Server separateServer = TestServers.createDedicated()) {
      server = separateServer;
      ClientLibrary.deployServlet(server);
      server.start();
      List<String> bodies = createQueue(15, Map.of());
      ProtocolClient client = ClientLibrary.IN_SERVER_JTA.startClient(server);
      assertThat(client.executeCommand("receive-hold " + address)).isEqualTo("ok job-0");

      server.kill();
      server.start();

      assertThat(takeAllJobs(bodies.size())).containsExactlyInAnyOrderElementsOf(bodies);
    }
  }

  /** Each receive opens and closes a consumer, so any prefetched job is returned many times. */
  private void receiveEachJob(ClientLibrary library, String commandName) throws Exception {
    List<String> bodies = createQueue(15, Map.of("maxAttempts", "1"));
    var responses = new ArrayList<String>();
    try (ProtocolClient client = library.startClient(server)) {
      while (responses.size() < bodies.size()) {
        String response = client.executeCommand(commandName + " " + address);
        assertThat(response).startsWith("ok job-");
        responses.add(response.substring("ok ".length()));
      }
    }
    assertThat(responses).containsExactlyInAnyOrderElementsOf(bodies);
    awaitCounts(Map.of(JobState.SUCCEEDED, bodies.size()));
    assertThat(new HistoryClient(server).getAllJobs(queue))
        .extracting(JobRecord::attempts)
        .allSatisfy(attempts -> assertThat(attempts).hasSize(1));
  }

  /** Creates the pull queue with {@code jobCount} jobs, and returns their bodies. */
  private List<String> createQueue(int jobCount, Map<String, String> settings) {
    var remote = new RemoteEjbClient(server);
    remote.getQueues().put(queue, Map.of("pull", "true"));
    remote.getQueues().put(queue, settings);
    List<String> bodies = IntStream.range(0, jobCount).mapToObj(index -> "job-" + index).toList();
    if (jobCount > 0) {
      remote.getWaybill().sendAll(bodies.stream().map(body -> Job.of(queue, "", body)).toList());
    }
    return bodies;
  }

  private List<String> takeAllJobs(int jobCount) {
    var waybill = new RemoteEjbClient(server).getWaybill();
    var bodies = new ArrayList<String>();
    while (bodies.size() < jobCount) {
      var job = waybill.receive(queue, Duration.ofSeconds(30)).orElseThrow();
      bodies.add(job.body().text());
      waybill.complete(job.lease(), "done");
    }
    awaitCounts(Map.of(JobState.SUCCEEDED, jobCount));
    return bodies;
  }

  private List<String> awaitWaitingBodies(String queueName, int jobCount) {
    var history = new HistoryClient(server);
    history.awaitCount(queueName, JobState.WAITING, jobCount);
    return history.getAllJobs(queueName).stream()
        .map(job ->
            new RestClient(server).get("/jobs/" + job.id() + "/body").assertSuccess().getText())
        .toList();
  }

  /** Waits until the queue has these counts, and no job in any other state. */
  private void awaitCounts(Map<JobState, Integer> expectedCounts) {
    var queues = new RemoteEjbClient(server).getQueues();
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() -> {
          Map<JobState, Long> counts = queues.get(queue).counts();
          for (JobState state : JobState.values()) {
            assertThat(counts.getOrDefault(state, 0L))
                .as("%s in %s", state, counts)
                .isEqualTo(expectedCounts.getOrDefault(state, 0).longValue());
          }
        });
  }
}
