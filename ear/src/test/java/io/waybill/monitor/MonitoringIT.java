package io.waybill.monitor;

import static io.waybill.http.RestFixture.REST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class MonitoringIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  @Test
  void metricsCountAQueuesJobsAndNeedALogin() {
    String queue = RestFixture.createQueue("{}");
    RestFixture.sendJob(queue, "action=echo&wait=10s", "x");
    RestFixture.sendJob(queue, "action=nobody", "x");
    new HistoryClient(TestServers.getShared()).awaitCount(queue, JobState.WAITING, 1);

    assertThat(REST.get("/metrics").assertSuccess().getText().replace(queue + "\"", "Q\""))
        .contains(
            "waybill_jobs{queue=\"Q\",state=\"waiting\"} 1.0",
            "waybill_jobs_ended_total{queue=\"Q\",state=\"succeeded\"} 1.0",
            "waybill_job_run_seconds_bucket{queue=\"Q\",le=\"+Inf\"} 1",
            "waybill_queue_actions_without_worker{queue=\"Q\"} 1.0",
            "waybill_check_up{check=\"disk\"} 1.0")
        .containsPattern("waybill_disk_free_bytes [1-9]");
    assertThat(
            RestClient.send(
                    HttpRequest.newBuilder(
                        TestServers.getShared().resolveUri("/waybill/api/metrics")))
                .getStatus())
        .isEqualTo(401);
  }

  @Test
  void consumerThatHoldsAJobTooLongIsNamedUntilItFinishes() {
    String queue = RestFixture.createQueue("{\"pull\": true, \"stallTime\": \"100ms\"}");
    RestFixture.sendJob(queue, "", "x");
    String lease = RestFixture.takeJob(queue).getString("lease");
    try {
      await().until(() -> REST.get("/health").getText().contains("consumers of " + queue + " "));
      assertThat(
              RestClient.send(
                      HttpRequest.newBuilder(TestServers.getShared().resolveUri("/waybill/health")))
                  .getText())
          .doesNotContain(queue);
    } finally {
      REST.post("/leases/" + lease + "/complete", "").assertSuccess();
      await().until(() -> !REST.get("/health").getText().contains("consumers of " + queue + " "));
    }
  }

  @Test
  void eachAlertConditionSendsOneAlertAndOneRecoveryNotice() throws IOException {
    List<JsonObject> notices = new CopyOnWriteArrayList<>();
    var webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    webhook.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          notices.add(Json.createReader(new StringReader(body)).readObject());
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    webhook.start();
    try {
      String target = RestFixture.generateName();
      REST.put(
              "/targets/" + target,
              "{\"type\": \"http\", \"url\": \"http://127.0.0.1:%d/\"}"
                  .formatted(webhook.getAddress().getPort()))
          .assertSuccess();
      String failing = RestFixture.createPullQueue();
      for (int i = 0; i < 5; i++) {
        RestFixture.createFailedJob(failing, "", "No paper");
      }
      RestFixture.sendJob(failing, "delay=1h", "not waiting yet");
      String idle = RestFixture.createQueue("{\"alertWait\": \"1ms\", \"alertNoWorker\": \"1ms\"}");
      String job = RestFixture.sendJob(idle, "action=unknown", "x");
      for (String queue : List.of(failing, idle)) {
        REST.put("/queues/" + queue, "{\"alertTarget\": \"" + target + "\"}").assertSuccess();
      }
      await().atMost(TIMEOUT).until(() -> notices.size() >= 3);
      assertThat(notices)
          .extracting(notice -> notice.getString("text"))
          .contains(
              "Alert, queue %s: 5 of the 5 jobs that ended in the last 5 minutes failed."
                  .formatted(failing));

      REST.post("/jobs/" + job + "/cancel").assertSuccess();
      REST.put("/queues/" + failing, "{\"pull\": false}").assertSuccess();
      REST.post(
              "/queues/" + failing + "/jobs/bulk",
              "[" + "{\"action\": \"echo\"},".repeat(49) + "{\"action\": \"echo\"}]")
          .assertSuccess();

      await().atMost(TIMEOUT).until(() -> notices.size() >= 6);
      assertThat(notices)
          .extracting(notice ->
              String.join(
                  " ",
                  notice.getString("queue"),
                  notice.getString("alert"),
                  notice.getString("status")))
          .containsExactlyInAnyOrder(
              idle + " oldestWait firing",
              idle + " oldestWait recovered",
              idle + " noWorker firing",
              idle + " noWorker recovered",
              failing + " failureRate firing",
              failing + " failureRate recovered");
      List.of(failing, idle).forEach(queue -> REST.delete("/queues/" + queue).assertSuccess());
    } finally {
      webhook.stop(0);
    }
  }

  @Test
  void alertTargetMustExist() {
    assertThat(
            REST.put("/queues/" + RestFixture.generateName(), "{\"alertTarget\": \"nowhere\"}")
                .getText())
        .contains("alertTarget: there is no target nowhere");
  }
}
