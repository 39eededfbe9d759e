package io.waybill.history;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobState;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Counts are exact beyond the limit of the Jobs page, and directly after a send. */
class CountsIT {
  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final String queue = "counts-" + UUID.randomUUID();

  @Test
  void countsByValueAndByTimeAreExactDirectlyAfterTheSend() {
    remote.getQueues().put(queue, Map.of("pull", "true"));
    Job job = Job.of(queue, "work", "x").withLabel(queue);
    remote.getWaybill().sendAll(nCopies(5, job.withDelay(Duration.ofHours(1))));
    remote.getWaybill().sendAll(nCopies(4995, job));

    for (JobQuery query :
        List.of(
            JobQuery.ALL.where(Field.LABEL, queue),
            JobQuery.ALL.where(Field.LABEL, queue).fromOldest(),
            JobQuery.ALL.where(Field.QUEUE, queue).between(Instant.EPOCH, null))) {
      assertThat(remote.getJobs().counts(query))
          .containsEntry(JobState.WAITING, 4995L)
          .containsEntry(JobState.SCHEDULED, 5L);
    }
    assertThat(countWaitingOverHttp("label=" + queue)).isEqualTo(4995);
    remote.getQueues().delete(queue);
  }

  @Test
  void countByParentIncludesAChildThatWasJustSent() {
    remote.getQueues().put(queue, Map.of("pull", "true"));
    JobId parent = remote.getWaybill().send(Job.of(queue, "work", "x"));
    for (int childCount = 1; childCount <= 5; childCount++) {
      remote.getJobs().resend(parent, Body.of("child"));
      assertThat(countWaitingOverHttp("parent=" + parent)).isEqualTo(childCount);
    }
  }

  private static int countWaitingOverHttp(String filter) {
    return new RestClient(TestServers.getShared())
        .get("/jobs/counts?" + filter)
        .assertSuccess()
        .getJson()
        .getInt("waiting");
  }
}
