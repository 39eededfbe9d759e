package io.waybill.step;

import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Jobs;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** The shared server with {@link StepWorker}, and a new queue for each test. */
@ExtendWith(ArquillianExtension.class)
abstract class AbstractStepTest {
  static final Duration TIMEOUT = Duration.ofSeconds(60);

  final Server server = TestServers.getShared();
  final RemoteEjbClient remote = new RemoteEjbClient(server);
  final RestClient rest = new RestClient(server);
  final HistoryClient history = new HistoryClient(server);
  final Waybill waybill = remote.getWaybill();
  final Jobs jobs = remote.getJobs();
  final String queue = "steps-" + UUID.randomUUID();

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar("steps", StepWorker.class);
  }

  @BeforeEach
  final void createQueue() {
    remote.getQueues().put(queue, Map.of("retryDelay", "10ms", "maxAttempts", "2"));
  }

  final Job createApprovalJob() {
    return Job.of(queue, "approve", Duration.ofHours(1).toMillis());
  }

  final JobId sendAndAwaitReason(Job job, String expectedReason) {
    JobId id = waybill.send(job);
    await().atMost(TIMEOUT).until(() -> jobs.why(id), reason -> reason.contains(expectedReason));
    return id;
  }

  final String awaitResult(JobId id) {
    return waybill.await(id, TIMEOUT).as(String.class);
  }
}
