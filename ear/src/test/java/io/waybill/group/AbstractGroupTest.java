package io.waybill.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.Received;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A pull queue whose jobs the test finishes, and a queue for {@link GroupWorker}. */
abstract class AbstractGroupTest {
  static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static boolean isWorkerDeployed;

  final Server server = TestServers.getShared();
  final RemoteEjbClient remote = new RemoteEjbClient(server);
  final Waybill waybill = remote.getWaybill();
  final Jobs jobs = remote.getJobs();
  final HistoryClient history = new HistoryClient(server);
  final RestClient rest = new RestClient(server);
  final String pullQueue = "pulled-" + UUID.randomUUID();
  final String workerQueue = "fan-" + UUID.randomUUID();

  @BeforeAll
  static void deployWorker() {
    if (!isWorkerDeployed) {
      TestArchives.deploy(
          TestServers.getShared(), TestArchives.createWar("fan", GroupWorker.class));
      isWorkerDeployed = true;
    }
  }

  @BeforeEach
  void createQueues() {
    remote.getQueues().put(pullQueue, Map.of("pull", "true", "maxAttempts", "1"));
    remote.getQueues().put(workerQueue, Map.of("maxAttempts", "1"));
  }

  Job createPulledJob() {
    return Job.of(pullQueue, "work", "x");
  }

  Job createEchoJob() {
    return Job.of(workerQueue, "echo", "x");
  }

  Received receiveJob() {
    return waybill.receive(pullQueue, TIMEOUT).orElseThrow();
  }

  void completeNextJob() {
    waybill.complete(receiveJob().lease(), "done");
  }

  void failNextJob() {
    waybill.fail(receiveJob().lease(), "broken");
  }

  List<JobRecord> findJobs(JobQuery.Field field, JobId id) {
    JobQuery query = JobQuery.ALL.where(field, id.toString()).fromOldest();
    jobs.counts(query); // Waits until the history is current.
    return jobs.search(query).items();
  }

  void awaitReason(JobId id, String text) {
    await().atMost(TIMEOUT).untilAsserted(() -> assertThat(jobs.why(id)).contains(text));
  }

  StompConnection connectStomp() throws IOException {
    var stomp = StompConnection.open(server.getBrokerPort(), TIMEOUT);
    stomp.logIn(Server.USER, Server.PASSWORD);
    return stomp;
  }

  /** {@code headers} are lines that each end with a line feed. */
  void sendOverStomp(StompConnection stomp, String headers) throws IOException {
    stomp.writeFrame(
        "SEND\ndestination:jms.queue.waybill.%s\nreceipt:1\n%s\nx".formatted(pullQueue, headers));
    stomp.readFrame("RECEIPT");
  }
}
