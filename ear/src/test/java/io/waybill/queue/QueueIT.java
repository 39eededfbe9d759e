package io.waybill.queue;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Queues that are made and changed while jobs run. */
@ExtendWith(ArquillianExtension.class)
class QueueIT {
  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final Waybill waybill = remote.getWaybill();
  private final Queues queues = remote.getQueues();
  private final HistoryClient history = new HistoryClient(TestServers.getShared());

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar("gated", LatchWorker.class);
  }

  @Test
  void quickJobsAreCommittedWhileASlowOneStillRuns() {
    queues.put("gated-slow", Map.of("concurrency", "2"));
    JobId slow = waybill.send(Job.of("gated-slow", "hold", "slow"));

    waybill.sendAll(nCopies(200, Job.of("gated-slow", "echo", "quick")));

    history.awaitCount("gated-slow", JobState.SUCCEEDED, 200);
    history.awaitState(slow, JobState.RUNNING);
    releaseLatch("slow");
    assertThat(history.awaitState(slow, JobState.SUCCEEDED).attempts()).hasSize(1);
  }

  @Test
  void resizingTakesEffectImmediatelyAndNoPoolCapsIt() {
    queues.put("gated-wide", Map.of("concurrency", "2"));
    waybill.sendAll(nCopies(130, Job.of("gated-wide", "hold", "wide")));
    history.awaitCount("gated-wide", JobState.RUNNING, 2);

    queues.put("gated-wide", Map.of("concurrency", "120"));

    history.awaitCount("gated-wide", JobState.RUNNING, 120);
    releaseLatch("wide");
    history.awaitCount("gated-wide", JobState.SUCCEEDED, 130);
    assertThat(history.getAllJobs("gated-wide"))
        .allSatisfy(job -> assertThat(job.attempts()).hasSize(1));
  }

  @Test
  void pauseLetsRunningJobsFinishAndStartsNoOthers() {
    queues.put("gated-paused", Map.of("concurrency", "1"));
    JobId running = waybill.send(Job.of("gated-paused", "hold", "paused"));
    JobId queued = waybill.send(Job.of("gated-paused", "echo", "behind"));
    history.awaitState(running, JobState.RUNNING);

    queues.pause("gated-paused");
    releaseLatch("paused");

    assertThat(history.awaitState(running, JobState.SUCCEEDED).attempts()).hasSize(1);
    await()
        .during(Duration.ofSeconds(1))
        .until(() -> waybill.find(queued).orElseThrow().state() == JobState.WAITING);
    queues.resume("gated-paused");
    history.awaitState(queued, JobState.SUCCEEDED);
  }

  @Test
  void deletionWaitsForARunningJobAndBlocksNoOtherChange() {
    queues.put("gated-doomed", Map.of("concurrency", "1"));
    JobId running = waybill.send(Job.of("gated-doomed", "hold", "doomed"));
    JobId queued = waybill.send(Job.of("gated-doomed", "echo", "behind"));
    history.awaitState(running, JobState.RUNNING);

    var deleted = CompletableFuture.runAsync(() -> queues.delete("gated-doomed"));
    await().until(() -> queues.get("gated-doomed").paused());
    queues.put("gated-meanwhile", Map.of());
    assertThat(deleted).isNotDone();
    releaseLatch("doomed");
    deleted.join();

    assertThat(history.awaitState(running, JobState.SUCCEEDED).attempts()).hasSize(1);
    assertThat(history.awaitState(queued, JobState.CANCELLED).error()).contains("deleted");
  }

  private void releaseLatch(String latchName) {
    waybill.send(Job.of("gates", "open", latchName));
  }
}
