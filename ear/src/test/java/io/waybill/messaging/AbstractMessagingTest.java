package io.waybill.messaging;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Outcome;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;

/** Tests on the shared server, with {@link MessagingWorker} deployed. */
abstract class AbstractMessagingTest {
  static final Duration TIMEOUT = Duration.ofSeconds(20);

  private static boolean deployed;

  final Server server = TestServers.getShared();
  final RemoteEjbClient remote = new RemoteEjbClient(server);
  final Waybill waybill = remote.getWaybill();
  final Jobs jobs = remote.getJobs();
  final Queues queues = remote.getQueues();
  final HistoryClient history = new HistoryClient(server);

  @BeforeAll
  static void deployOnce() {
    if (!deployed) {
      TestArchives.deploy(
          TestServers.getShared(), TestArchives.createWar("clerk", MessagingWorker.class));
      deployed = true;
    }
  }

  static String generateName(String prefix) {
    return prefix + "-" + UUID.randomUUID();
  }

  static String getAddress(String queue) {
    return "jms.queue.waybill." + queue;
  }

  /** Creates a queue that retries promptly. Settings are written KEY=VALUE. */
  String createQueue(String name, String... settings) {
    var settingsByKey = new HashMap<>(Map.of("retryDelay", "50ms"));
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      settingsByKey.put(parts[0], parts[1]);
    }
    return queues.put(name, settingsByKey).name();
  }

  String createWorkerQueue(String... settings) {
    return createQueue(generateName("clerk"), settings);
  }

  String createPullQueue(String... settings) {
    return createQueue(createQueue(generateName("pulled"), "pull=true"), settings);
  }

  /** Fills one of the queue's slots until {@link #releaseLatch} is called for it. */
  JobId startBlockingJob(String queue) {
    JobId id = waybill.send(Job.of(queue, "hold", queue));
    history.awaitState(id, JobState.RUNNING);
    return id;
  }

  void releaseLatch(String latchName) {
    waybill.send(Job.of("gates", "open", latchName));
  }

  Outcome awaitOutcome(JobId id) {
    return waybill.await(id, TIMEOUT);
  }

  JobRecord awaitSingleJob(String queue, JobState state) {
    return history.awaitSingleJob(JobQuery.ALL.where(JobQuery.Field.QUEUE, queue), state);
  }
}
