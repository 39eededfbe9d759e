package io.waybill.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs that depend on another job, which the test completes manually. */
class JobDependencyIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final Server server = TestServers.getShared();
  private final RemoteEjbClient remote = new RemoteEjbClient(server);
  private final Waybill waybill = remote.getWaybill();
  private final Jobs jobs = remote.getJobs();
  private final HistoryClient history = new HistoryClient(server);
  private final String firstQueue = "first-" + UUID.randomUUID();
  private final String queue = "then-" + UUID.randomUUID();
  private JobId first;

  @BeforeEach
  void sendTheFirstJob() {
    remote.getQueues().put(firstQueue, Map.of("pull", "true", "maxAttempts", "1"));
    remote.getQueues().put(queue, Map.of());
    first = waybill.send(Job.of(firstQueue, "work", "first"));
  }

  @Test
  void jobWaitsThroughItsDependencysFailureUntilItSucceeds() {
    String large = "x".repeat(400_000);
    JobId second = waybill.send(Job.of(queue, "echo", large).after(first));
    waybill.fail(waybill.receive(firstQueue, TIMEOUT).orElseThrow().lease(), "broken");
    history.awaitState(first, JobState.FAILED);
    assertThat(jobs.why(second)).contains(first.toString(), "failed");

    jobs.retry(first);
    finishFirst();
    assertThat(waybill.await(second, TIMEOUT).as(String.class)).isEqualTo(large);
    assertThat(history.awaitState(second, JobState.SUCCEEDED).attempts()).hasSize(1);
  }

  @Test
  void keyedJobWaitsOnceHoweverOftenItIsSent() {
    Job job = createDependentJob().withIdempotencyKey("one");
    JobId second = waybill.send(job);
    waybill.send(job);
    history.awaitState(second, JobState.WAITING);
    finishFirst();
    assertThat(history.awaitState(second, JobState.SUCCEEDED).attempts()).hasSize(1);
  }

  @Test
  void cancellingAJobCancelsItsTransitiveDependents() {
    JobId second = waybill.send(createDependentJob());
    JobId third = waybill.send(Job.of(queue, "echo", "third").after(second));
    jobs.cancel(first);
    assertThat(history.awaitState(third, JobState.CANCELLED).error()).contains(second.toString());
  }

  @Test
  void heldJobCanBeCancelledAndWaitsAgainWhenRetried() {
    JobId second = waybill.send(createDependentJob());
    jobs.cancel(second);
    history.awaitState(second, JobState.CANCELLED);
    jobs.retry(second);
    awaitHeld(second);
    finishFirst();
    assertThat(history.awaitState(second, JobState.SUCCEEDED).run()).isEqualTo(1);
  }

  @Test
  void movedJobKeepsWaiting() {
    remote.getQueues().put(queue + "-b", Map.of());
    JobId second = waybill.send(createDependentJob());
    awaitHeld(second);
    jobs.move(second, queue + "-b");
    awaitHeld(second);
    finishFirst();
    assertThat(history.awaitState(second, JobState.SUCCEEDED).queue()).isEqualTo(queue + "-b");
  }

  @Test
  void heldJobExpiresAndItsDependentIsCancelled() {
    JobId second = waybill.send(createDependentJob().withTimeToLive(Duration.ofMillis(200)));
    JobId third = waybill.send(Job.of(queue, "echo", "third").after(second));
    assertThat(history.awaitState(second, JobState.EXPIRED).attempts()).isEmpty();
    assertThat(history.awaitState(third, JobState.CANCELLED).error()).contains("expired");
  }

  @Test
  void deletingItsQueueCancelsAHeldJob() {
    JobId second = waybill.send(createDependentJob());
    remote.getQueues().delete(queue);
    assertThat(history.awaitState(second, JobState.CANCELLED).error()).contains("deleted");
  }

  @Test
  void jobThatWaitsForAnUnknownJobIsCancelled() {
    JobId second = waybill.send(Job.of(queue, "echo", "x").after(new JobId(UUID.randomUUID())));
    assertThat(history.awaitState(second, JobState.CANCELLED).error()).contains("There is no job");
  }

  @Test
  void malformedIdIsRejectedByEveryRoute() {
    assertThatThrownBy(() -> waybill.send(createDependentJob().withProperty("afterJob", "42")))
        .hasMessageContaining("afterJob: \"42\" is not a job id");
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThatThrownBy(() ->
              jms.createProducer()
                  .setProperty("afterJob", "42")
                  .send(JmsClients.createQueue(queue), "x"))
          .hasMessageContaining("is not a job id");
    }
  }

  private Job createDependentJob() {
    return Job.of(queue, "echo", "second").after(first);
  }

  private void awaitHeld(JobId id) {
    await().atMost(TIMEOUT).until(() -> jobs.why(id).contains("waits for job " + first));
  }

  private void finishFirst() {
    waybill.complete(waybill.receive(firstQueue, TIMEOUT).orElseThrow().lease(), null);
  }
}
