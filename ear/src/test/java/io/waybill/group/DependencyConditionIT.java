package io.waybill.group;

import static io.waybill.JobState.CANCELLED;
import static io.waybill.JobState.FAILED;
import static io.waybill.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.Job.When;
import io.waybill.JobId;
import io.waybill.JobQuery.Field;
import io.waybill.JobRecord;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DependencyConditionIT extends AbstractGroupTest {
  @Test
  void failureMeetsFinishedAndFailedAndItsDismissalCancelsTheRest() {
    JobId first = waybill.send(createPulledJob());
    JobId onSuccess = sendDependent(first, When.SUCCEEDED);
    JobId onFinish = sendDependent(first, When.FINISHED);
    JobId onFailure = sendDependent(first, When.FAILED);
    awaitReason(onFailure, "job %s to fail, whose state is waiting".formatted(first));

    failNextJob();
    history.awaitState(onFinish, SUCCEEDED);
    history.awaitState(onFailure, SUCCEEDED);
    awaitReason(onSuccess, "to succeed, whose state is failed");
    jobs.dismiss(first);

    assertThat(history.awaitState(onSuccess, CANCELLED).error())
        .isEqualTo("It waited for job %s, which was dismissed".formatted(first));
  }

  @Test
  void successCancelsAJobThatWaitsForAFailureAndIsReadByADependent() {
    JobId first = waybill.send(createPulledJob());
    JobId onFailure = sendDependent(first, When.FAILED);
    JobId reader = waybill.send(Job.of(workerQueue, "readFirst", null).after(first));

    completeNextJob();

    assertThat(history.awaitState(onFailure, CANCELLED).error()).contains("finished without one");
    assertThat(waybill.await(reader, TIMEOUT).as(String.class)).isEqualTo("done");
    assertThat(findJobs(Field.AFTER, first)).map(JobRecord::id).containsExactly(onFailure, reader);
    JsonObject relations = rest.get("/jobs/" + reader + "/relations").assertSuccess().getJson();
    assertThat(relations.getJsonArray("dependencies").getJsonObject(0).getBoolean("met")).isTrue();
  }

  @Test
  void expiryMeetsFailed() {
    JobId first = waybill.send(createPulledJob().withTimeToLive(Duration.ofMillis(200)));

    history.awaitState(sendDependent(first, When.FAILED), SUCCEEDED);
  }

  @Test
  void dependentsOfOneJobAreReleasedOverSeveralChunks() {
    JobId first = waybill.send(createPulledJob());
    List<JobId> ids = waybill.sendAll(Collections.nCopies(1200, createEchoJob().after(first)));
    awaitReason(ids.getLast(), first.toString());

    completeNextJob();

    history.awaitCount(workerQueue, SUCCEEDED, 1200);
    assertThat(history.getAllJobs(workerQueue)).allMatch(job -> job.attempts().size() == 1);
  }

  @Test
  void dismissingAFailedBatchSettlesItsItemsAndDependents() {
    String batchQueue = workerQueue + "-batch";
    remote.getQueues().put(batchQueue, Map.of("batchOnRequest", "true", "maxAttempts", "1"));
    JobId item = waybill.send(Job.of(batchQueue, "failBatch", "x"));
    JobId batch = remote.getBatches().release(batchQueue).getFirst();
    JobId afterBatch = sendDependent(batch, When.SUCCEEDED);
    JobId afterItem = sendDependent(item, When.SUCCEEDED);
    history.awaitState(batch, FAILED);

    jobs.dismiss(batch);

    assertThat(history.awaitState(item, FAILED).dismissed()).isTrue();
    history.awaitState(afterBatch, CANCELLED);
    history.awaitState(afterItem, CANCELLED);
  }

  @Test
  void retentionKeepsAGroupsResultsUntilItsDependentHasFinished() {
    remote.getQueues().put(workerQueue, Map.of("keepSucceeded", "1s"));
    JobId group = waybill.openGroup();
    waybill.send(createPulledJob().after(group));
    JobId member = waybill.send(createEchoJob().withGroup(group));
    waybill.sealGroup(group);
    var join = receiveJob();
    JobId unrelated = waybill.send(createEchoJob());
    await().atMost(TIMEOUT).until(() -> waybill.find(unrelated).isEmpty());

    assertThat(waybill.outcomes(group, null, 10).items()).hasSize(1);
    waybill.complete(join.lease(), null);

    await().atMost(TIMEOUT).until(() -> waybill.find(member).isEmpty());
    assertThat(jobs.group(group).counts()).containsEntry(SUCCEEDED, 1L);
  }

  private JobId sendDependent(JobId dependency, When when) {
    return waybill.send(createEchoJob().after(dependency).when(when));
  }
}
