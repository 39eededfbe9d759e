package io.waybill.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.StepRecord;
import io.waybill.StepRecord.Kind;
import io.waybill.StepRecord.State;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestUsers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StepIT extends AbstractStepTest {
  @Test
  void workflowSuspendsThreeTimesInOneAttemptAndRunsEachStepOnce() {
    JobId id = sendAndAwaitReason(Job.of(queue, "fulfil", "order 7"), "the signal \"shipped\"");

    rest.post("/jobs/" + id + "/signals/Shipped", "parcel 9").assertSuccess();

    assertThat(awaitResult(id)).isEqualTo("order 7 in parcel 9");
    JobRecord job = waybill.find(id).orElseThrow();
    assertThat(job.log()).extracting(JobRecord.LogLine::text).containsOnlyOnce("ran reserve");
    assertThat(job.attempts()).extracting(JobRecord.AttemptRecord::number).containsOnly(1);
    assertThat(jobs.listSteps(id))
        .allMatch(step -> step.state() == State.SUCCEEDED)
        .extracting(StepRecord::kind)
        .containsExactly(Kind.RUN, Kind.HANDLER, Kind.SLEEP, Kind.SIGNAL, Kind.JOB);
    assertThat(rest.get("/jobs/" + id + "/steps").getText()).contains("\"text\":\"parcel 9\"");
    assertThat(history.getAllJobs(queue)).as("the job and its invoice").hasSize(2);
  }

  @Test
  void manualRetryResumesAtTheFailedStepAndARestartAtTheNamedOne() {
    JobId id = waybill.send(Job.of(queue, "send", null));
    history.awaitState(id, JobState.FAILED);
    assertThat(jobs.listSteps(id))
        .extracting(StepRecord::name, StepRecord::state, StepRecord::error)
        .containsExactly(
            tuple("first", State.SUCCEEDED, null),
            tuple("second", State.SUCCEEDED, null),
            tuple("third", State.FAILED, "java.io.IOException: printer offline"));

    jobs.retry(id);
    history.awaitState(id, JobState.FAILED);
    assertThat(listMarkers()).containsExactlyInAnyOrder("first", "second");

    rest.post("/jobs/" + id + "/restart?step=Second").assertSuccess();
    history.awaitState(id, JobState.FAILED);
    assertThat(listMarkers()).containsExactlyInAnyOrder("first", "second", "second");
    assertThatThrownBy(() -> jobs.restartFromStep(id, "fourth"))
        .hasMessageContaining("its steps are [first, second, third]");
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() ->
            assertThat(rest.get("/audit?action=restart-job&subject=" + id).getText())
                .contains("from step Second"));
  }

  @Test
  void timeToLiveEndsASleepOrAWaitAndSendsTheHandlerOnce() {
    Duration timeToLive = Duration.ofSeconds(4);
    List<JobId> ids =
        waybill.sendAll(
            List.of(
                Job.of(queue, "sleep", null).withTimeToLive(timeToLive),
                Job.of(queue, "fulfil", "order").withTimeToLive(timeToLive)));

    ids.forEach(id -> history.awaitState(id, JobState.EXPIRED));

    history.awaitCount(queue, JobState.SUCCEEDED, 2);
    assertThat(history.getAllJobs(queue))
        .filteredOn(job -> job.action().equals("echo"))
        .extracting(job -> awaitResult(job.id()))
        .containsExactlyInAnyOrder("overslept", "release s3cret");
  }

  @Test
  void cancelledWaitIsResumedByAManualRetry() {
    JobId id = sendAndAwaitReason(createApprovalJob(), "the signal \"approved\"");

    jobs.cancel(id);
    history.awaitState(id, JobState.CANCELLED);
    assertThat(jobs.listSteps(id)).extracting(StepRecord::state).containsExactly(State.INTERRUPTED);

    jobs.retry(id);
    waybill.signal(id, "approved", "after the retry");
    assertThat(awaitResult(id)).isEqualTo("after the retry");
  }

  @Test
  void runNowEndsASleep() {
    JobId id = sendAndAwaitReason(Job.of(queue, "sleep", null), "It sleeps in step \"pause\"");
    history.awaitState(id, JobState.SCHEDULED);
    jobs.runNow(id);
    history.awaitState(id, JobState.SUCCEEDED);
  }

  @Test
  void resultsAndSignalsNeedTheRightToViewBodiesAndEndWithKeepBodies() {
    JobId id = sendAndAwaitReason(Job.of(queue, "fulfil", "order"), "the signal");
    waybill.signal(id, "shipped", "s3cret");
    awaitResult(id);
    var viewer = TestUsers.createWithToken(server, "{\"steps-*\": [\"view\"]}");
    List<String> paths = List.of("/jobs/" + id + "/steps", "/jobs/" + id + "/signals");
    for (String path : paths) {
      assertThat(rest.get(path).getText()).contains("s3cret");
      assertThat(RestClient.send(viewer.createRequest(server, path)).getText())
          .contains("shipped")
          .doesNotContain("s3cret");
    }

    remote.getQueues().put(queue, Map.of("keepBodies", "1s"));

    await()
        .atMost(TIMEOUT)
        .untilAsserted(() ->
            assertThat(paths)
                .allSatisfy(path ->
                    assertThat(rest.get(path).getText())
                        .contains("shipped")
                        .doesNotContain("s3cret")));
  }

  @Test
  void retentionKeepsAnAwaitedJobUntilItsResultIsRead() {
    String otherQueue = queue + "-other";
    remote.getQueues().put(otherQueue, Map.of("keepSucceeded", "1s"));
    remote.getQueues().pause(otherQueue);
    JobId id =
        sendAndAwaitReason(Job.of(queue, "delegate", otherQueue), "It waits in step \"echo\"");
    JobId awaited = jobs.listSteps(id).getFirst().job();
    JobId unrelated = waybill.send(Job.of(otherQueue, "echo", null));
    remote.getQueues().pause(queue);
    remote.getQueues().resume(otherQueue);
    await().atMost(TIMEOUT).until(() -> waybill.find(unrelated).isEmpty());

    remote.getQueues().resume(queue);

    assertThat(awaitResult(id)).isEqualTo("echoed");
    await().atMost(TIMEOUT).until(() -> waybill.find(awaited).isEmpty());
  }

  private List<String> listMarkers() {
    return history.getAllJobs(queue).stream()
        .filter(job -> job.action().equals("echo"))
        .map(JobRecord::correlationId)
        .toList();
  }
}
