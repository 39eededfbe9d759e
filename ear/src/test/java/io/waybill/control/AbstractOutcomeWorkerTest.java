package io.waybill.control;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import java.time.Duration;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.extension.ExtendWith;

/** The shared server, with {@link OutcomeWorker} and {@link LongTransactionWorker} deployed. */
@ExtendWith(ArquillianExtension.class)
abstract class AbstractOutcomeWorkerTest {
  static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  final Waybill waybill = remote.getWaybill();
  final Jobs jobs = remote.getJobs();
  final Queues queues = remote.getQueues();
  final HistoryClient history = new HistoryClient(TestServers.getShared());

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar("moody", OutcomeWorker.class, LongTransactionWorker.class);
  }

  JobRecord sendAndAwait(Job job, JobState state) {
    return history.awaitState(waybill.send(job), state);
  }

  JobId startBlockingJob(Job blockingJob) {
    return sendAndAwait(blockingJob, JobState.RUNNING).id();
  }

  JobRecord cancelAndAwait(JobId id) {
    jobs.cancel(id);
    return history.awaitState(id, JobState.CANCELLED);
  }
}
