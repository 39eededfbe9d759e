package io.waybill.bulk;

import static io.waybill.bulk.BulkOperationFixture.createQueueQuery;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.BulkOperation;
import io.waybill.BulkOperation.Kind;
import io.waybill.BulkOperation.State;
import io.waybill.BulkOperations;
import io.waybill.BulkRequest;
import io.waybill.Cause;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(ArquillianExtension.class)
class BulkIT {
  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final BulkOperations bulk = remote.getBulkOperations();
  private final HistoryClient history = new HistoryClient(TestServers.getShared());
  private final BulkOperationFixture fixture = new BulkOperationFixture(TestServers.getShared());
  private final RestClient rest = new RestClient(TestServers.getShared());

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar("fragile", FailUntilFixedWorker.class);
  }

  @Test
  void confirmingTwiceRetriesExactlyThePreviewedJobsOnce() {
    fixture.createFailedJobs("bulk-frozen", 1000);
    UUID id = fixture.previewRetry("bulk-frozen");
    fixture.createFailedJobs("bulk-frozen", 500);
    fixture.fixQueue("bulk-frozen");

    bulk.confirm(id, 0, 0);
    bulk.confirm(id, 0, 0);

    assertThat(fixture.awaitOperation(id, State.DONE).succeeded()).isEqualTo(1000);
    assertThat(bulk.confirm(id, 0, 0).state()).isEqualTo(State.DONE);
    history.awaitCount("bulk-frozen", JobState.FAILED, 500);
    fixture.assertRetriedOnce("bulk-frozen", 1000);
  }

  @Test
  void trialWaitsForAReleaseAndTheRestKeepsToItsRate() {
    List<JobId> jobs = fixture.createFailedJobs("bulk-trial", 51);
    fixture.fixQueue("bulk-trial");
    UUID id = fixture.previewRetry("bulk-trial");
    remote.getJobs().retry(jobs.get(30));

    bulk.confirm(id, 10, 0);
    BulkOperation tried = fixture.awaitOperation(id, State.HELD);
    assertThat(tried.note()).contains("10 succeeded and 0 failed");
    assertThat(tried.done()).isEqualTo(10);
    Instant released = Instant.now();
    bulk.release(id, 20);

    BulkOperation done = fixture.awaitOperation(id, State.DONE);
    assertThat(Duration.between(released, Instant.now())).isGreaterThan(Duration.ofSeconds(2));
    assertThat(List.of(done.done(), done.succeeded(), done.skipped())).containsExactly(50, 50, 1);
    fixture.assertRetriedOnce("bulk-trial", 51);
  }

  @Test
  void retryIsHeldWhenJobsFailAgainAndCanBeStopped() {
    fixture.createFailedJobs("bulk-broken", 300);
    UUID id = fixture.previewRetry("bulk-broken");

    bulk.confirm(id, 0, 0);

    assertThat(fixture.awaitOperation(id, State.HELD).note()).startsWith("Failures have returned");
    assertThat(bulk.stop(id).note()).isEqualTo("Stopped by admin");
    BulkOperation stopped =
        fixture.awaitOperation(id, operation -> operation.failedAgain() == operation.done());
    assertThat(stopped.done()).isBetween(10, 50);
    fixture.assertRetriedOnce("bulk-broken", stopped.done());
    assertThatThrownBy(() -> bulk.release(id, 0)).hasMessageContaining("stopped");
  }

  @Test
  void retryYieldsToLiveJobs() {
    fixture.createFailedJobs("bulk-busy", 20);
    fixture.fixQueue("bulk-busy");
    remote.getQueues().pause("bulk-busy");
    remote.getWaybill().sendAll(nCopies(30, Job.of("bulk-busy", "work", "live")));
    UUID id = fixture.previewRetry("bulk-busy");

    bulk.confirm(id, 0, 0);

    assertThat(fixture.awaitOperation(id, operation -> operation.note() != null).done()).isZero();
    remote.getQueues().resume("bulk-busy");
    assertThat(fixture.awaitOperation(id, State.DONE).succeeded()).isEqualTo(20);
  }

  @Test
  void failuresAreGroupedByCallSiteAndDismissedByCause() {
    fixture.createFailedJobs("bulk-causes", 5);
    history.awaitState(
        remote.getWaybill().send(Job.of("bulk-causes", "work", "malformed")), JobState.FAILED);
    List<Cause> causes = findCauses("bulk-causes");
    assertThat(causes).extracting(Cause::jobs).containsExactly(5L, 1L);
    assertThat(causes.get(0).site()).contains("FailUntilFixedWorker.work");
    assertThat(causes.get(0).firstSeen()).isBefore(causes.get(0).lastSeen());

    JobQuery mostFrequent =
        createQueueQuery("bulk-causes").where(JobQuery.Field.CAUSE, causes.get(0).id());
    assertThat(fixture.runOperation(BulkRequest.of(Kind.DISMISS, mostFrequent)).done())
        .isEqualTo(5);

    assertThat(findCauses("bulk-causes")).containsExactly(causes.get(1));
  }

  @Test
  void waitingJobsAreMovedCancelledAndPurged() {
    remote.getQueues().put("bulk-from", Map.of());
    remote.getQueues().put("bulk-to", Map.of());
    remote.getQueues().pause("bulk-from");
    Job job = Job.of("bulk-from", "echo", "x");
    List<JobId> ids = remote.getWaybill().sendAll(nCopies(300, job));
    remote.getWaybill().send(job.withDelay(Duration.ofHours(1)));

    fixture.runOperation(BulkRequest.of(Kind.MOVE, ids.subList(0, 100)).to("bulk-to"));
    history.awaitCount("bulk-to", JobState.SUCCEEDED, 100);
    BulkOperation cancel = fixture.runOperation(BulkRequest.of(Kind.CANCEL, ids.subList(90, 150)));
    history.awaitCount("bulk-from", JobState.CANCELLED, 50);
    BulkOperation purge =
        fixture.runOperation(BulkRequest.of(Kind.PURGE, createQueueQuery("bulk-from")));

    assertThat(List.of(cancel.done(), cancel.skipped(), purge.done())).containsExactly(50, 10, 151);
    history.awaitCount("bulk-from", JobState.CANCELLED, 201);
  }

  @Test
  void httpAcceptsIdsInAnyCaseAndWithAnySeparator() {
    List<JobId> ids = fixture.createFailedJobs("bulk-http", 3);
    fixture.fixQueue("bulk-http");
    String input = ids.get(0) + "\r\n " + ids.get(1).toString().toUpperCase(Locale.ROOT) + ",";

    JsonObject preview =
        rest.post("/bulk?kind=Retry", input + ids.get(0)).assertSuccess().getJson();
    assertThat(preview.getInt("total")).isEqualTo(2);
    String id = preview.getString("id");
    rest.post("/bulk/" + id + "/confirm?tryFirst=1").assertSuccess();
    fixture.awaitOperation(UUID.fromString(id), State.HELD);
    rest.post("/bulk/" + id + "/release?perSecond=100").assertSuccess();
    fixture.awaitOperation(UUID.fromString(id), State.DONE);

    assertThat(rest.get("/bulk/" + id).assertSuccess().getJson().getInt("succeeded")).isEqualTo(2);
    assertThat(rest.get("/bulk").assertSuccess().getText()).contains(id);
    assertThat(
            rest.post("/bulk?kind=retry&queue=bulk-http").assertSuccess().getJson().getInt("total"))
        .isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "kind=cancel, 400, Choose the jobs",
    "kind=burn&queue=a, 400, not a bulk operation",
    "kind=move&queue=a, 400, destination queue is required",
    "kind=move&queue=a&to=bulk-nowhere, 404, bulk-nowhere",
    "kind=purge&state=waiting, 400, a purge requires a queue",
    "kind=dismiss&state=waiting, 400, does not apply"
  })
  void invalidPreviewIsRejectedWithItsCause(String query, int status, String detail) {
    RestResponse response = rest.post("/bulk?" + query);

    assertThat(response.getStatus()).isEqualTo(status);
    assertThat(response.getText()).contains(detail);
  }

  private List<Cause> findCauses(String queue) {
    return bulk.causes().stream().filter(cause -> cause.queue().equals(queue)).toList();
  }
}
