package io.waybill.group;

import static io.waybill.JobState.CANCELLED;
import static io.waybill.JobState.FAILED;
import static io.waybill.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobGroup;
import io.waybill.JobId;
import io.waybill.JobQuery.Field;
import io.waybill.JobState;
import io.waybill.Limits;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestUsers;
import jakarta.jms.JMSContext;
import jakarta.json.JsonObject;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class JobGroupIT extends AbstractGroupTest {
  @Test
  void joinReadsTheResultsOfMembersThatRunningMembersAdded() {
    JobId group = waybill.sendGroup(List.of(Job.of(workerQueue, "split", 7)));
    JobId join = waybill.send(Job.of(workerQueue, "sum", null).after(group));

    assertThat(waybill.await(join, TIMEOUT).as(Integer.class)).isEqualTo(128);
    JobGroup finished = jobs.group(group);
    assertThat(finished.finished()).isTrue();
    assertThat(finished.total()).isEqualTo(255);
    assertThat(finished.counts()).containsEntry(SUCCEEDED, 255L);
  }

  @Test
  void bulkSendCreatesAGroupWithExactCounts() {
    JsonObject sent =
        rest.post("/queues/" + pullQueue + "/jobs/bulk?jobGroup=true", "[{}, {}, {}]")
            .assertSuccess()
            .getJson();
    String id = sent.getString("jobGroup");
    completeNextJob();
    failNextJob();

    JsonObject group = rest.get("/job-groups/" + id).assertSuccess().getJson();
    assertThat(sent.getJsonArray("ids")).hasSize(3);
    assertThat(group.getInt("total")).isEqualTo(3);
    assertThat(group.getBoolean("finished")).isFalse();
    assertThat(List.of("waiting", "succeeded", "failed", "running"))
        .map(group.getJsonObject("counts")::getInt)
        .containsExactly(1, 1, 1, 0);
    assertThat(rest.get("/jobs?state=failed&jobGroup=" + id).getJson().getJsonArray("jobs"))
        .hasSize(1);
  }

  @Test
  void openGroupDoesNotFinishBeforeItIsSealed() {
    String id = rest.post("/job-groups").assertSuccess().getJson().getString("id");
    JobId join = waybill.send(createEchoJob().after(JobId.parse(id)));
    rest.post("/queues/" + pullQueue + "/jobs/bulk?jobGroup=" + id, "[{}]").assertSuccess();
    completeNextJob();
    awaitReason(join, "is not sealed and has 0 unfinished and 0 failed of 1 members");

    rest.post("/queues/" + pullQueue + "/jobs?jobGroup=" + id, "x").assertSuccess();
    rest.post("/job-groups/" + id + "/seal").assertSuccess();
    awaitReason(join, "which has 1 unfinished");
    completeNextJob();

    history.awaitState(join, SUCCEEDED);
  }

  @Test
  void emptyGroupHasSucceeded() {
    history.awaitState(
        waybill.send(createEchoJob().after(waybill.sendGroup(List.of()))), SUCCEEDED);
  }

  @Test
  void jmsAndStompClientsAddMembersAndSealByProperties() throws Exception {
    var group = new JobId(UUID.randomUUID());
    try (JMSContext jms = JmsClients.connect(server);
        var stomp = connectStomp()) {
      jms.createProducer()
          .setProperty("jobGroup", group.toString())
          .send(JmsClients.createQueue(pullQueue), "x");
      jms.createProducer()
          .setProperty("action", "echo")
          .setProperty("afterJob", group.toString())
          .setProperty("when", " Finished")
          .send(JmsClients.createQueue(workerQueue), "x");
      sendOverStomp(stomp, "job-group:%s\nseal-job-group:true\n".formatted(group));
    }
    completeNextJob();
    failNextJob();

    history.awaitCount(workerQueue, SUCCEEDED, 1);
    assertThat(jobs.group(group).counts()).containsEntry(SUCCEEDED, 1L).containsEntry(FAILED, 1L);
  }

  @Test
  void retryOfTheGroupRunsItsFailuresAndReleasesTheJoin() {
    JobId group = waybill.sendGroup(Collections.nCopies(3, createPulledJob()));
    JobId join = waybill.send(createEchoJob().after(group));
    JobId alarm = waybill.send(createEchoJob().after(group).when(Job.When.FAILED));
    completeNextJob();
    failNextJob();
    failNextJob();
    history.awaitState(alarm, SUCCEEDED);
    awaitReason(join, "2 failed of 3 members");

    assertThat(jobs.retryGroup(group).counts())
        .containsEntry(JobState.WAITING, 2L)
        .containsEntry(SUCCEEDED, 1L);
    completeNextJob();
    completeNextJob();

    history.awaitState(join, SUCCEEDED);
  }

  @Test
  void cancellationOfAnOpenGroupEndsItsMembersAndSettlesItsJoins() {
    JobId group = waybill.openGroup();
    waybill.sendAll(Collections.nCopies(1200, createPulledJob().withGroup(group)));
    JobId join = waybill.send(createEchoJob().after(group));
    JobId cleanup = waybill.send(createEchoJob().after(group).when(Job.When.FINISHED));

    rest.post("/job-groups/" + group + "/cancel").assertSuccess();

    history.awaitState(cleanup, SUCCEEDED);
    assertThat(history.awaitState(join, CANCELLED).error()).contains("job group " + group);
    assertThat(jobs.group(group).counts()).containsEntry(CANCELLED, 1200L);
  }

  @Test
  void dismissingAMemberCancelsTheJoin() {
    JobId group = waybill.sendGroup(List.of(createPulledJob()));
    JobId join = waybill.send(createEchoJob().after(group));
    failNextJob();

    jobs.dismiss(findJobs(Field.GROUP, group).getFirst().id());

    assertThat(history.awaitState(join, CANCELLED).error()).contains("was dismissed");
    assertThat(jobs.group(group).dismissed()).isEqualTo(1);
  }

  @Test
  void repeatedSendOfKeyedJobsReturnsTheSameGroup() {
    List<Job> members =
        List.of(
            createPulledJob().withIdempotencyKey("a"), createPulledJob().withIdempotencyKey("b"));

    JobId group = waybill.sendGroup(members);

    assertThat(waybill.sendGroup(members)).isEqualTo(group);
    assertThat(jobs.group(group).total()).isEqualTo(2);
  }

  @Test
  void sealingTheIdOfAJobLeavesThatJobUnchanged() {
    JobId job = waybill.send(createPulledJob());
    history.awaitState(job, JobState.WAITING);

    waybill.sealGroup(job);

    assertThat(jobs.group(job).total()).isZero();
    assertThat(waybill.find(job).orElseThrow().state()).isEqualTo(JobState.WAITING);
  }

  @Test
  void groupIsHiddenFromAUserWhoMayNotSeeItsMembers() {
    var user =
        TestUsers.createWithToken(server, "{\"%s\": [\"send\", \"view\"]}".formatted(workerQueue));
    var client = new RemoteEjbClient(server, user.name(), user.secret());
    JobId group = waybill.sendGroup(List.of(createPulledJob()));
    JobId join = waybill.send(createEchoJob().after(group));
    awaitReason(join, group.toString());

    assertThatThrownBy(() -> client.getJobs().group(group)).hasMessageContaining("no job group");
    assertThat(client.getJobs().why(join))
        .isEqualTo("It waits for a job that is unknown or not visible to you.");
    JobId ownGroup = client.getWaybill().sendGroup(List.of(createEchoJob()));
    assertThat(client.getJobs().group(ownGroup).submitter()).isEqualTo(user.name());
  }

  @Test
  void invalidOptionsAreRejectedWithTheirCause() {
    String path = "/queues/" + pullQueue + "/jobs?";
    JobId group = waybill.openGroup();

    assertThat(rest.post(path + "jobGroup=march", "x").getText()).contains("not a job group id");
    assertThat(rest.post(path + "when=failed", "x").getText())
        .contains("requires the option after");
    assertThat(rest.post(path + "when=done&after=" + group, "x").getText())
        .contains("is not succeeded, finished or failed");
    assertThatThrownBy(() -> waybill.send(createPulledJob().withGroup(group).after(group)))
        .hasMessageContaining("cannot wait for its own group");
    assertThatThrownBy(() ->
            waybill.sendGroup(Collections.nCopies(Limits.JOBS_PER_GROUP + 1, createPulledJob())))
        .hasMessageContaining("limit of 1000000");
    assertThat(jobs.group(group).total()).isZero();
  }
}
