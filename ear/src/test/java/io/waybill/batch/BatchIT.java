package io.waybill.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Batches;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
class BatchIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Map<String, String> MANUAL_RELEASE = Map.of("batchOnRequest", "yes");

  private final Server server = TestServers.getShared();
  private final RemoteEjbClient remote = new RemoteEjbClient(server);
  private final Waybill waybill = remote.getWaybill();
  private final Jobs jobs = remote.getJobs();
  private final Queues queues = remote.getQueues();
  private final Batches batches = remote.getBatches();
  private final HistoryClient history = new HistoryClient(server);

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar("billing", BatchWorker.class);
  }

  @Test
  void sizeReleasesWholeBatchesAndKeepsTheRest() {
    queues.put("billing-size", Map.of("batchSize", "600"));
    List<JobId> items =
        sendItems("billing-size", "double", IntStream.range(0, 1205).boxed().toArray());
    history.awaitCount("billing-size", JobState.SUCCEEDED, 1200 + 2);
    assertThat(waybill.await(items.get(1199), TIMEOUT).as(int.class)).isEqualTo(2398);
    assertThat(batches.collected("billing-size")).isEqualTo(5);
    assertThat(jobs.why(items.get(1200))).contains("collected for the next batch");
  }

  @Test
  void ageReleasesAndTheItemGetsItsReply() {
    queues.put("billing-age", Map.of("batchAge", "300ms"));
    assertThat(waybill.request(Job.of("billing-age", "double", 21), TIMEOUT).as(int.class))
        .isEqualTo(42);
  }

  @Test
  void scheduleReleasesAtItsTime() {
    queues.put("billing-cron", Map.of("batchSchedule", "@yearly", "batchZone", "Europe/Berlin"));
    JobId item = sendItems("billing-cron", "double", 4).get(0);
    await().during(Duration.ofMillis(600)).until(() -> batches.collected("billing-cron") == 1);
    queues.put("billing-cron", Map.of("batchSchedule", "* * * * * *"));
    assertThat(waybill.await(item, TIMEOUT).as(int.class)).isEqualTo(8);
  }

  @Test
  void eachItemGetsItsOwnOutcomeAndAJobCanWaitForTheBatch() {
    queues.put("billing-rest", MANUAL_RELEASE);
    queues.put("after-billing", Map.of());
    queues.pause("billing-rest");
    List<JobId> items = sendItems("billing-rest", "double", 1, -1, "no number");
    var released =
        new RestClient(server).post("/queues/billing-rest/batch").assertSuccess().getJson();
    JobId batch = JobId.parse(released.getJsonArray("batches").getString(0));
    JobId dependent = waybill.send(Job.of("after-billing", "echo", "x").after(batch));
    assertThat(jobs.why(dependent)).contains(batch.toString());
    assertThatThrownBy(() -> jobs.cancel(items.get(0))).hasMessageContaining("is in batch");

    queues.resume("billing-rest");
    assertThat(waybill.await(batch, TIMEOUT).as(int.class)).isEqualTo(3);
    assertThat(waybill.await(items.get(0), TIMEOUT).as(int.class)).isEqualTo(2);
    assertThat(history.awaitState(items.get(1), JobState.FAILED).error())
        .contains("negative amount");
    assertThat(history.awaitState(items.get(2), JobState.FAILED).error())
        .contains("Unreadable body");
    history.awaitState(dependent, JobState.SUCCEEDED);

    jobs.retry(items.get(1));
    await()
        .until(() ->
            new RestClient(server).get("/queues/billing-rest/batch").getJson().getInt("collected")
                == 1);
  }

  @Test
  void failedBatchStaysIntactAndGainsNoNewItem() {
    queues.put("billing-fragile", MANUAL_RELEASE);
    queues.put("billing-fixed", Map.of());
    List<JobId> items = sendItems("billing-fragile", "fragile", "a", "b", "c");
    JobId batch = batches.release("billing-fragile").get(0);
    history.awaitState(batch, JobState.FAILED);
    sendItems("billing-fragile", "fragile", "newcomer");
    assertThat(jobs.why(items.get(0))).contains("in batch " + batch, "failed");
    jobs.cancel(items.get(1));
    history.awaitState(items.get(1), JobState.CANCELLED);

    queues.pause("billing-fragile");
    jobs.retry(batch);
    jobs.move(batch, "billing-fixed");
    assertThat(waybill.await(batch, TIMEOUT).as(String.class)).isEqualTo("ac");
    history.awaitState(items.get(2), JobState.SUCCEEDED);
    assertThat(batches.collected("billing-fragile")).isEqualTo(1);
  }

  @Test
  void itemThatTheWorkerDidNotReadFails() {
    queues.put("billing-first", Map.of("batchSize", "2"));
    List<JobId> items = sendItems("billing-first", "first", "a", "b");
    history.awaitState(items.get(0), JobState.SUCCEEDED);
    assertThat(history.awaitState(items.get(1), JobState.FAILED).error())
        .contains("without reading");
  }

  @Test
  void cancellingABatchCancelsItsItems() {
    queues.put("billing-dropped", MANUAL_RELEASE);
    queues.pause("billing-dropped");
    JobId item = sendItems("billing-dropped", "double", 1).get(0);
    JobId batch = batches.release("billing-dropped").get(0);
    jobs.cancel(batch);
    assertThat(history.awaitState(item, JobState.CANCELLED).error()).contains(batch.toString());
  }

  @Test
  void waitingJobsFollowTheirQueueIntoAndOutOfBatchMode() {
    queues.put("billing-switch", Map.of());
    queues.pause("billing-switch");
    JobId job = sendItems("billing-switch", "single", "x").get(0);
    queues.put("billing-switch", MANUAL_RELEASE);
    queues.resume("billing-switch");
    await().until(() -> batches.collected("billing-switch") == 1);
    queues.put("billing-switch", Map.of("batchOnRequest", "no"));
    assertThat(waybill.await(job, TIMEOUT).as(String.class)).isEqualTo("x");
  }

  @Test
  void settingsThatCannotWorkAreRejected() {
    assertThatThrownBy(() -> queues.put("billing-bad", Map.of("batchSchedule", "nightly")))
        .hasMessageContaining("batchSchedule");
    assertThatThrownBy(() -> queues.put("billing-bad", Map.of("batchSize", "2", "pull", "true")))
        .hasMessageContaining("only a worker");
  }

  private List<JobId> sendItems(String queue, String action, Object... bodies) {
    return waybill.sendAll(Stream.of(bodies).map(body -> Job.of(queue, action, body)).toList());
  }
}
