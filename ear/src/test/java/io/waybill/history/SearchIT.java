package io.waybill.history;

import static io.waybill.JobQuery.Field.ACTION;
import static io.waybill.JobQuery.Field.PROPERTY;
import static io.waybill.JobQuery.Field.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Page;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Searches over many index partitions, one of which is much denser than the others. */
class SearchIT {
  private static final String NAME = "searched";
  private static final RemoteEjbClient REMOTE = new RemoteEjbClient(TestServers.getShared());
  private static final JobQuery ALL = JobQuery.ALL.where(QUEUE, NAME);
  private static final List<JobId> sent = new ArrayList<>();

  @BeforeAll
  static void sendRareJobsAndThenCommonOnes() {
    REMOTE.getQueues().put(NAME, Map.of("pull", "true"));
    sent.addAll(
        REMOTE
            .getWaybill()
            .sendAll(IntStream.range(0, 300).mapToObj(i -> createJob("rare-" + i % 30)).toList()));
    sent.addAll(REMOTE.getWaybill().sendAll(Collections.nCopies(5300, createJob("common"))));
    new HistoryClient(TestServers.getShared()).awaitCount(NAME, JobState.WAITING, sent.size());
  }

  private static Job createJob(String action) {
    return Job.of(NAME, action, null).withProperty("shelf", NAME);
  }

  @Test
  void pagesOverManyPartitionsGiveEveryJobOnceAndInOrder() {
    List<JobId> found = new ArrayList<>();
    for (String cursor = null; found.size() < 350; ) {
      Page<JobRecord> page = REMOTE.getJobs().search(ALL.fromOldest().page(cursor, 70));
      assertThat(page.items()).hasSize(70);
      page.items().forEach(job -> found.add(job.id()));
      cursor = page.next();
    }

    assertThat(found).isEqualTo(sent.subList(0, 350));
  }

  @Test
  void commonValueDoesNotHideTheOlderJobsOfARareAction() {
    Page<JobRecord> page =
        REMOTE.getJobs().search(ALL.where(PROPERTY, "shelf=" + NAME).where(ACTION, "rare-7"));

    assertThat(page.items()).hasSize(10);
    assertThat(page.next()).isNull();
  }

  @Test
  void countsByTimeAreExactBelowTheirLimit() {
    Instant until = REMOTE.getWaybill().find(sent.get(420)).orElseThrow().submittedAt();

    assertThat(REMOTE.getJobs().counts(ALL.between(null, until)))
        .containsEntry(JobState.WAITING, 420L);
  }

  @Test
  void pageMarksACountThatStoppedEarly() {
    var page =
        new RestClient(TestServers.getShared())
            .createRequest("")
            .uri(TestServers.getShared().resolveUri("/waybill/jobs?q=from:1h+queue:" + NAME));

    assertThat(RestClient.send(page).assertSuccess().getText())
        .contains("Waiting <b>1,000+</b>", "Failed <b>0</b>");
  }
}
