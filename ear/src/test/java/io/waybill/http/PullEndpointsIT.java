package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.createQueue;
import static io.waybill.http.RestFixture.sendJob;
import static io.waybill.http.RestFixture.takeJob;
import static io.waybill.http.RestFixture.urlEncode;
import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PullEndpointsIT {
  private final String queue = createPullQueue();
  private final String takePath = "/queues/" + queue + "/take";

  @Test
  void takenJobReportsProgressAndEndsWithAResult() {
    String id = sendJob(queue, "action=resize", "work");

    JsonObject job = takeJob(queue);
    String lease = "/leases/" + job.getString("lease");

    assertThat(job.getString("id")).isEqualTo(id);
    assertThat(job.getJsonObject("body").getString("text")).isEqualTo("work");
    assertThat(REST.post(lease + "/heartbeat").getJson().getBoolean("cancelled")).isFalse();
    assertProblem(REST.post(lease + "/progress"), 400, "percent");
    REST.post(lease + "/progress?percent=40&status=Scaling").assertSuccess();
    await().untilAsserted(() -> assertThat(REST.get("/jobs/" + id).getText()).contains("Scaling"));
    assertThat(REST.post(lease + "/complete", "done").getStatus()).isEqualTo(204);
    REST.awaitJob(id, "succeeded");
    assertThat(REST.get("/jobs/" + id + "/result").getText()).isEqualTo("done");
  }

  @Test
  void consumerMayDownloadABodyOnlyWhileItHoldsTheJob() {
    String grants = "{\"%s\": [\"consume\"]}".formatted(queue);
    Server server = TestServers.getShared();
    TestUsers.Credentials holder = TestUsers.createWithToken(server, grants);
    TestUsers.Credentials other = TestUsers.createWithToken(server, grants);
    String large = "x".repeat(2 << 20);
    String body = "/jobs/" + sendJob(queue, "", large) + "/body";
    assertThat(RestClient.send(holder.createRequest(server, body)).getStatus()).isEqualTo(404);

    JsonObject job =
        RestClient.send(holder.createRequest(server, takePath + "?wait=30s").POST(noBody()))
            .getJson();

    assertThat(RestClient.send(holder.createRequest(server, body)).getText()).isEqualTo(large);
    assertThat(RestClient.send(other.createRequest(server, body)).getStatus()).isEqualTo(404);
    String complete = "/leases/" + job.getString("lease") + "/complete";
    RestClient.send(holder.createRequest(server, complete).POST(noBody())).assertSuccess();
    assertThat(RestClient.send(holder.createRequest(server, body)).getStatus()).isEqualTo(404);
  }

  @Test
  void heartbeatReportsACancellation() {
    String id = sendJob(queue, "", "work");
    String lease = takeJob(queue).getString("lease");
    REST.awaitJob(id, "running");

    REST.post("/jobs/" + id + "/cancel").assertSuccess();

    assertThat(REST.post("/leases/" + lease + "/heartbeat").getJson().getBoolean("cancelled"))
        .isTrue();
  }

  @Test
  void expiredLeaseReleasesItsJobAndALateCompletionIsRejected() {
    String shortLeaseQueue = createQueue("{\"pull\": true, \"lease\": \"1s\", \"retryDelay\": 0}");
    String id = sendJob(shortLeaseQueue, "", "work");
    String expiredLease = takeJob(shortLeaseQueue).getString("lease");

    String activeLease = takeJob(shortLeaseQueue).getString("lease");

    assertProblem(REST.post("/leases/" + expiredLease + "/complete", "late"), 409, "");
    REST.post("/leases/" + activeLease + "/complete", "in time").assertSuccess();
    REST.awaitJob(id, "succeeded");
    assertThat(REST.get("/jobs/" + id + "/result").getText()).isEqualTo("in time");
  }

  @Test
  void takeChoosesBySelectorOrCorrelationId() {
    sendJob(queue, "property=amount:int=5", "small");
    String large = sendJob(queue, "property=amount:int=500", "large");
    String quoted = sendJob(queue, "correlationId=o%27brien", "quoted");

    assertThat(REST.post(takePath + "?wait=5s&correlationId=o%27brien").getJson().getString("id"))
        .isEqualTo(quoted);
    assertThat(
            REST.post(takePath + "?wait=5s&selector=" + urlEncode("amount > 100"))
                .getJson()
                .getString("id"))
        .isEqualTo(large);
    assertThat(REST.post(takePath + "?wait=100ms&correlationId=nobody").getStatus()).isEqualTo(204);
    assertProblem(REST.post(takePath + "?selector=" + urlEncode("amount >")), 400, "selector");
  }

  @Test
  void moreLongPollsThanRequestThreadsAreAllServed() {
    int polls = 100;
    List<CompletableFuture<RestResponse>> waiting =
        Stream.generate(() ->
                CompletableFuture.supplyAsync(
                    () -> REST.post(takePath + "?wait=30s"), task -> new Thread(task).start()))
            .limit(polls)
            .toList();
    assertThat(REST.post(takePath + "?wait=1s").getStatus()).isEqualTo(204);

    REST.post("/queues/" + queue + "/jobs/bulk", "[" + "{},".repeat(polls - 1) + "{}]")
        .assertSuccess();

    assertThat(waiting).map(poll -> poll.join().getJson().getString("id")).doesNotHaveDuplicates();
  }

  @Test
  void peekConsumesNoJob() {
    String first = sendJob(queue, "", "one");
    String second =
        REST.post("/queues/" + queue + "/jobs", "application/octet-stream", new byte[] {-1})
            .getJson()
            .getString("id");
    REST.awaitJob(second, "waiting");

    JsonObject page = REST.get("/queues/" + queue + "/peek?limit=1").getJson();
    JsonObject next =
        REST.get("/queues/" + queue + "/peek?cursor=" + urlEncode(page.getString("next")))
            .getJson();

    assertThat(page.getValue("/jobs/0/body/text")).hasToString("\"one\"");
    assertThat(next.getValue("/jobs/0/body/base64")).hasToString("\"/w==\"");
    assertThat(REST.get("/jobs/" + first + "/peek?headersOnly=true").getJson().isNull("body"))
        .isTrue();
    assertThat(takeJob(queue).getString("id")).isEqualTo(first);
  }
}
