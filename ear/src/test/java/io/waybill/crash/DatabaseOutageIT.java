package io.waybill.crash;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DatabaseOutageIT {
  private static final Duration OUTAGE = Duration.ofSeconds(10);
  private static final int BATCH_SIZE = 50;

  @Test
  void jobsRunDuringADatabaseOutageAndTheHistoryCatchesUp() {
    try (Postgres postgres = Postgres.start();
        Server server = TestServers.createDedicated().with(postgres).start()) {
      var remote = new RemoteEjbClient(server);
      Waybill waybill = remote.getWaybill();
      remote.getQueues().put("steady", Map.of());
      Job job = Job.of("steady", "echo", "still here");
      JobId first = waybill.sendAll(nCopies(1000, job)).get(0);
      var sent = new AtomicInteger(1000);

      postgres.crash();
      await()
          .during(OUTAGE)
          .atMost(OUTAGE.multipliedBy(3))
          .until(() -> {
            waybill.sendAll(nCopies(BATCH_SIZE, job));
            sent.addAndGet(BATCH_SIZE + 1);
            assertThat(waybill.request(job, Duration.ofSeconds(5)).as(String.class))
                .isEqualTo("still here");
            return true;
          });
      assertThatThrownBy(() -> waybill.find(first))
          .hasMessageContaining("refused")
          .isInstanceOfSatisfying(
              WaybillException.class,
              rejection ->
                  assertThat(rejection.reason()).isEqualTo(WaybillException.Reason.UNAVAILABLE));
      var overview = new RestClient(server).createRequest("").uri(server.resolveUri("/waybill/"));
      assertThat(RestClient.send(overview).assertSuccess().getText())
          .containsPattern("banner bad\">[^<]*database");
      var rest = new RestClient(server);
      assertThat(rest.get("/metrics").assertSuccess().getText())
          .contains(
              "waybill_check_up{check=\"database\"} 0", "waybill_check_up{check=\"broker\"} 1")
          .containsPattern("waybill_ledger_lag_seconds ([5-9]|\\d\\d+)\\.")
          .doesNotContain("waybill_jobs{");
      assertThat(
              RestClient.send(HttpRequest.newBuilder(server.resolveUri("/waybill/health")))
                  .getStatus())
          .isEqualTo(503);
      RestClient.send(HttpRequest.newBuilder(server.resolveUri("/waybill/health/ready")))
          .assertSuccess();
      assertThatThrownBy(() -> remote.getQueues().pause("steady")).hasMessageContaining("database");
      postgres.restart();

      new HistoryClient(server).awaitCount("steady", JobState.SUCCEEDED, sent.get());
      await()
          .atMost(OUTAGE.multipliedBy(3))
          .untilAsserted(() ->
              assertThat(new RestClient(server).get("/audit?action=pause-queue").getText())
                  .contains("steady", "The database cannot serve"));
      assertThat(server.readOutput().lines()).hasSizeLessThan(100);
    }
  }

  @Test
  void startWithoutTheDatabaseNamesTheCause() {
    try (Postgres postgres = Postgres.start();
        Server server =
            TestServers.createDedicated().with(postgres).with("WAYBILL_DB_PASSWORD", "wrong")) {
      server.launch();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(server::readOutput, output -> output.contains("Waybill cannot start"));
      assertThat(server.readOutput())
          .containsPattern("Waybill cannot start: .*password authentication failed");
    }
  }
}
