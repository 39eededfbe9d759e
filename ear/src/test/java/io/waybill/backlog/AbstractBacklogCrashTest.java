package io.waybill.backlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.backlog.PullClient.Protocol;
import io.waybill.harness.RestClient;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Backlogs across kill -9. One crash serves all tests: each follows the method that prepares it.
 */
abstract class AbstractBacklogCrashTest extends AbstractBacklogFixture {
  private static final String RETRYING_QUEUE = "backlog-retrying";
  private static final String LARGE_QUEUE = "backlog-large";
  private static final String FAILING_QUEUE = "backlog-failing";
  private static final String CORRUPT_QUEUE = "backlog-corrupt";
  private static final String NEVER_REPEAT_QUEUE = "never-repeat";
  private static final String ROLLBACK_QUEUE = "rolled-back";
  private static final String TOPIC = "back-off";
  private static final List<String> SUBSCRIBERS = List.of("east", "west");
  private static final String CORRUPT_CONTENT = "corrupt\n".repeat(4096);

  private final List<PullClient> openClients = new ArrayList<>();
  private final List<JobId> takenIds = new ArrayList<>();
  private List<JobId> retryingIds;
  private List<JobId> largeIds;
  private JobId cancelledId;
  private JobId failingId;
  private Instant failingDueAt;
  private JobId rolledBackId;
  private JobId unreadableId;
  private Path corruptFile;

  @BeforeAll
  void prepareBacklogsAndCrash() throws Exception {
    configureServer();
    startServer();
    prepareCorruptQueue();
    prepareRetryingJobs();
    prepareLargeJobs();
    prepareFailingJob();
    prepareRolledBackJob();
    prepareTakenJobs();
    prepareSubscriptions();

    server.kill();

    for (PullClient client : openClients) {
      client.close();
    }
    Files.writeString(corruptFile, CORRUPT_CONTENT);
    startServer();
  }

  private void prepareRetryingJobs() {
    String queue = createQueue(RETRYING_QUEUE, "retryDelay=1h");
    retryingIds =
        sendBacklog(queue, index -> createFailingJob(queue, index, 1).withOrderKey("key" + index));
    history.awaitCount(queue, JobState.RETRYING, BACKLOG_SIZE);
    assertNewJobSucceeds(queue);
  }

  @Test
  void keysThatWaitForARetryBlockNoJobAfterARestart() throws IOException {
    assertNewJobSucceeds(RETRYING_QUEUE);

    assertThat(jobs.why(retryingIds.getFirst())).startsWith("It is due at");
    jobs.runNow(retryingIds.getFirst());
    assertThat(awaitAttemptNumbers(retryingIds.getFirst(), JobState.SUCCEEDED))
        .containsExactly(1, 2);
    assertThat(readLogLines(RETRYING_QUEUE)).hasSize(BACKLOG_SIZE + 3);
  }

  private void prepareLargeJobs() {
    String queue = createQueue(LARGE_QUEUE);
    queues.pause(queue);
    largeIds = waybill.sendAll(createJobs(3, seed -> Job.of(queue, "echo", createLargeBody(seed))));
    cancelledId = sendBacklog(queue).getFirst();
    createWait().until(() -> files.listHeldBodies(queue).size() == 3);
    jobs.cancel(cancelledId);
  }

  @Test
  void heldJobsAndLargeBodiesSurviveACrashAndRunOnce() throws IOException {
    assertThat(jobs.why(largeIds.getFirst())).contains("is paused");

    queues.resume(LARGE_QUEUE);

    history.awaitCount(LARGE_QUEUE, JobState.SUCCEEDED, 3 + BACKLOG_SIZE - 1);
    for (int seed = 0; seed < 3; seed++) {
      assertThat(jobs.result(largeIds.get(seed)).bytes()).isEqualTo(createLargeBody(seed));
    }
    assertThat(awaitAttemptNumbers(cancelledId, JobState.CANCELLED)).isEmpty();
    assertThat(readLogLines(LARGE_QUEUE)).hasSize(BACKLOG_SIZE - 1).doesNotHaveDuplicates();
    assertThat(files.findHoldFile(LARGE_QUEUE)).isEmpty();
  }

  private void prepareFailingJob() {
    String queue = createQueue(FAILING_QUEUE, "maxAttempts=4", "retryDelay=1h");
    failingId = waybill.send(createFailingJob(queue, "failing", 99).withOrderKey("key"));
    awaitRetry(failingId, 1);
    jobs.runNow(failingId);
    failingDueAt = awaitRetry(failingId, 2).dueAt();
    waybill.send(createJob(queue, "successor").withOrderKey("key"));
    sendDelayedBacklog(queue);
  }

  @Test
  void restartKeepsTheAttemptCountTheBackOffAndTheOrderKey() throws IOException {
    assertNewJobSucceeds(FAILING_QUEUE);
    assertThat(awaitRetry(failingId, 2).dueAt()).isEqualTo(failingDueAt);

    jobs.runNow(failingId);
    awaitRetry(failingId, 3);
    jobs.runNow(failingId);

    assertThat(awaitAttemptNumbers(failingId, JobState.FAILED)).containsExactly(1, 2, 3, 4);
    history.awaitCount(FAILING_QUEUE, JobState.SUCCEEDED, 2);
    assertThat(readLogLines(FAILING_QUEUE))
        .containsExactly(
            "failing#1", "failing#2", "runnable#1", "failing#3", "failing#4", "successor#1");
  }

  private void prepareRolledBackJob() throws Exception {
    String queue = createQueue(ROLLBACK_QUEUE, "pull=true", "maxAttempts=2", "retryDelay=1h");
    rolledBackId = waybill.send(Job.of(queue, "", "first").withOrderKey("key"));
    waybill.send(Job.of(queue, "", "second").withOrderKey("key"));
    try (PullClient client = Protocol.JMS.connect(server, queue, "")) {
      client.takeJob();
      client.failJob();
    }
    awaitRetry(rolledBackId, 1);
    sendDelayedBacklog(queue);
  }

  @Test
  void restartKeepsTheAttemptAndTheBackOffOfAJmsRollback() throws Exception {
    assertNothingToTake(ROLLBACK_QUEUE);

    jobs.runNow(rolledBackId);

    try (PullClient client = Protocol.JMS.connect(server, ROLLBACK_QUEUE, "")) {
      assertThat(client.takeJob()).isEqualTo("first");
      client.failJob();
      assertThat(client.takeJob()).isEqualTo("second");
      client.completeJob();
    }
    assertThat(awaitAttemptNumbers(rolledBackId, JobState.FAILED)).containsExactly(1, 2);
  }

  private void prepareTakenJobs() throws Exception {
    String queue = createQueue(NEVER_REPEAT_QUEUE, "pull=true", "neverRepeat=true", "lease=1h");
    for (Protocol protocol : Protocol.values()) {
      takenIds.add(waybill.send(Job.of(queue, "", "x").withProperty("client", protocol.name())));
    }
    sendBacklog(queue);
    for (Protocol protocol : Protocol.values()) {
      openClients.add(protocol.connect(server, queue, "client = '%s'".formatted(protocol)));
      openClients.getLast().takeJob();
    }
  }

  @Test
  void neverRepeatJobThatAClientHadAtTheCrashIsInterrupted() {
    takenIds.forEach(id -> history.awaitState(id, JobState.INTERRUPTED));

    history.awaitCount(NEVER_REPEAT_QUEUE, JobState.WAITING, BACKLOG_SIZE);
    assertThat(waybill.receive(NEVER_REPEAT_QUEUE, TIMEOUT).orElseThrow().correlationId())
        .isEqualTo("0");
  }

  // Each subscription rolls back one of two messages, which the subscriptions share in the journal.
  private void prepareSubscriptions() throws Exception {
    SUBSCRIBERS.forEach(name -> createQueue(name + "@" + TOPIC, "pull=true", "retryDelay=1h"));
    for (String name : SUBSCRIBERS) {
      waybill.publish(Job.of(TOPIC, "", "rolled back by " + name).withProperty("region", name));
      String subscription = name + "@" + TOPIC;
      try (PullClient client =
          Protocol.JMS.connect(server, subscription, "region = '%s'".formatted(name))) {
        client.takeJob();
        client.failJob();
      }
      history.awaitCount(subscription, JobState.RETRYING, 1);
    }
  }

  @Test
  void backOffInOneSubscriptionDelaysNoOtherAfterARestart() {
    for (String name : SUBSCRIBERS) {
      String subscription = name + "@" + TOPIC;
      assertThat(waybill.receive(subscription, Duration.ofSeconds(10)))
          .hasValueSatisfying(job -> assertThat(job.body().text()).doesNotContain(name));
      assertNothingToTake(subscription);
    }
  }

  private void prepareCorruptQueue() {
    unreadableId = sendDelayedBacklog(createQueue(CORRUPT_QUEUE)).getFirst();
    corruptFile = files.findHoldFile(CORRUPT_QUEUE).orElseThrow();
  }

  @Test
  void corruptHoldFileStopsOnlyItsQueueAndFailsTheHealthCheck() {
    createWait()
        .untilAsserted(() ->
            assertThat(rest.get("/health").getText())
                .contains("The scheduler of %s has stopped".formatted(CORRUPT_QUEUE)));
    assertThat(
            RestClient.send(HttpRequest.newBuilder(server.resolveUri("/waybill/health")))
                .getStatus())
        .isEqualTo(503);
    assertThatThrownBy(() -> jobs.why(unreadableId))
        .hasMessageContaining("The scheduler of queue %s has stopped", CORRUPT_QUEUE);
    assertThat(corruptFile).hasContent(CORRUPT_CONTENT);
    assertNewJobSucceeds(createQueue("backlog-intact"));
  }

  private JobRecord awaitRetry(JobId id, int attemptCount) {
    return createWait()
        .until(
            () -> waybill.find(id).orElseThrow(),
            job -> job.state() == JobState.RETRYING && job.attempts().size() == attemptCount);
  }
}
