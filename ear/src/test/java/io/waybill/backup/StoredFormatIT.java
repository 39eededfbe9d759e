package io.waybill.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.backup.FixtureManifest.ExpectedOutcome;
import io.waybill.batch.BatchWorker;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.harness.TestUsers.Credentials;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import jakarta.json.Json;
import java.io.StringReader;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens the fixtures of each released format version, and runs their jobs to the end. */
@ParameterizedClass
@ValueSource(ints = 1)
class StoredFormatIT {
  // With no password setting, only the stored hash can authenticate admin.
  @AutoClose
  private final Server server = TestServers.createDedicated().with("WAYBILL_ADMIN_PASSWORD", "");

  private final RestClient rest = new RestClient(server);
  private final int formatVersion;
  private FixtureManifest manifest;

  StoredFormatIT(int formatVersion) {
    this.formatVersion = formatVersion;
  }

  @Test
  void h2FixtureOpensAndDrains() throws Exception {
    new FormatFixture(formatVersion, "h2").extractTo(server.getDataDirectory());
    startAndVerifyServer();
  }

  @Test
  void postgresqlFixtureOpensAndDrains() throws Exception {
    new FormatFixture(formatVersion, "postgresql").extractTo(server.getDataDirectory());
    try (Postgres postgres = Postgres.start()) {
      FormatFixture.restoreDatabase(postgres, server.getDataDirectory());
      server.with(postgres);
      startAndVerifyServer();
    }
  }

  private void startAndVerifyServer() throws Exception {
    manifest = FixtureManifest.readFrom(server.getDataDirectory());
    TestArchives.deploy(server, TestArchives.createWar("billing", BatchWorker.class));
    server.start();

    manifest
        .responses()
        .forEach((path, json) -> {
          // Version 1 ignored a pull queue's concurrency, and its migration keeps it unlimited.
          String expected =
              json.contains("\"pull\":true")
                  ? json.replace("\"concurrency\":8", "\"concurrency\":0")
                  : json;
          try (var reader = Json.createReader(new StringReader(expected))) {
            StoredStateFixture.assertContainsFields(
                path, rest.get(path).assertSuccess().getJson(), reader.readObject());
          }
        });
    verifyAccounts();
    verifyFinishedJobs();
    drainQueues();
    verifyDrainedQueues();
    verifyDelayedJob();
    String scheduledJobId =
        rest.post("/schedules/paused/run").assertSuccess().getJson().getString("id");
    assertResult(scheduledJobId, "tick");
    assertThat(rest.get("/health").getJson().getJsonArray("warnings")).isEmpty();
    assertThat(server.readOutput()).doesNotContain("ERROR");
  }

  private void verifyAccounts() {
    var groupMember = new Credentials("ann", TestUsers.PASSWORD);
    RestClient.send(groupMember.createRequest(server, "/queues/finished")).assertSuccess();
    assertThat(RestClient.send(groupMember.createRequest(server, "/queues/pull")).getStatus())
        .isIn(403, 404);
    var disabledUser = new Credentials("former", TestUsers.PASSWORD);
    assertThat(RestClient.send(disabledUser.createRequest(server, "/account")).getStatus())
        .isEqualTo(401);

    var sender = new Credentials("till", manifest.token());
    String resultPath = "/jobs/" + manifest.jobIds().get("sentByTill") + "/result";
    assertThat(RestClient.send(sender.createRequest(server, resultPath)).getText())
        .isEqualTo("sent by till");
    try (var factory = JmsClients.createFactory(server)) {
      factory.createContext(sender.name(), sender.secret()).close();
    }
  }

  private void verifyFinishedJobs() {
    String succeededId = manifest.jobIds().get("succeeded");
    assertResult(succeededId, FixtureWriter.LARGE_BODY);
    assertThat(
            StoredStateFixture.sendJob(
                rest, "finished", "action=echo&wait=30s&property=idempotencyKey=once", "duplicate"))
        .isEqualTo(succeededId);

    String failedId = manifest.jobIds().get("failed");
    assertThat(rest.get("/jobs?correlationId=A-17").getText()).contains(failedId);
    assertThat(findJob(failedId).error()).contains("Out of paper");
    assertThat(rest.get("/failures").getText())
        .contains("\"queue\":\"pull\"", "\"queue\":\"lease\"");
    rest.post("/jobs/" + failedId + "/retry").assertSuccess();
    var taken = rest.post("/queues/pull/take?wait=30s").assertSuccess();
    assertThat(taken.getText()).contains(failedId, "to fail");
    rest.post("/leases/" + taken.getJson().getString("lease") + "/complete", "retried")
        .assertSuccess();
    assertResult(failedId, "retried");
  }

  private void drainQueues() {
    HttpServer webhook = startWebhook();
    try {
      rest.post("/queues/webhooks/resume").assertSuccess();
      new HistoryClient(server).awaitCount("webhooks", JobState.SUCCEEDED, 2);
    } finally {
      webhook.stop(0);
    }
    for (String queue : List.of("waiting", "ordered", "paged", "all@news", "north@news")) {
      rest.post("/queues/" + queue + "/resume").assertSuccess();
    }
    rest.post("/queues/billing-collected/batch").assertSuccess();
    for (ExpectedOutcome outcome : manifest.outcomes()) {
      rest.awaitJob(outcome.jobId(), outcome.state());
      if (outcome.state().equals("succeeded")) {
        assertResult(outcome.jobId(), outcome.result());
      }
    }
  }

  private void verifyDrainedQueues() {
    assertThat(awaitResults("in-doubt", 1)).containsExactly("committed by recovery");
    assertThat(awaitResults("all@news", 2)).containsExactlyInAnyOrder("north", "south");
    assertThat(awaitResults("north@news", 1)).containsExactly("north");
    assertThat(awaitResults("paged", FixtureWriter.PAGED_JOB_COUNT))
        .containsOnly(FixtureWriter.PAGED_BODY);
    assertThat(manifest.outcomes())
        .filteredOn(outcome -> outcome.queue().equals("ordered"))
        .map(outcome -> findJob(outcome.jobId()).startedAt())
        .hasSize(5)
        .isSorted();
  }

  /** Its queue is paused, so the job stays unfinished even after its due date. */
  private void verifyDelayedJob() {
    String jobId = manifest.jobIds().get("delayed");
    JobRecord job = findJob(jobId);
    assertThat(Duration.between(job.submittedAt(), job.dueAt()).toHours())
        .isBetween(3600L * 24 - 1, 3600L * 24);
    rest.post("/jobs/" + jobId + "/cancel").assertSuccess();
    rest.awaitJob(jobId, "cancelled");
  }

  private JobRecord findJob(String jobId) {
    return new RemoteEjbClient(server).getWaybill().find(JobId.parse(jobId)).orElseThrow();
  }

  private List<String> awaitResults(String queue, int jobCount) {
    var history = new HistoryClient(server);
    history.awaitCount(queue, JobState.SUCCEEDED, jobCount);
    List<JobRecord> jobs = history.getAllJobs(queue);
    assertThat(jobs).as(queue).hasSize(jobCount);
    return jobs.stream().map(job -> rest.get("/jobs/" + job.id() + "/result").getText()).toList();
  }

  private void assertResult(String jobId, String expectedResult) {
    rest.awaitJob(jobId, "succeeded");
    assertThat(rest.get("/jobs/" + jobId + "/result").getText()).isEqualTo(expectedResult);
  }

  /** Answers with the request's URI and credentials. Another test run may hold the stored port. */
  private HttpServer startWebhook() {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), manifest.webhookPort());
    HttpServer webhook =
        await()
            .atMost(Duration.ofMinutes(1))
            .ignoreException(BindException.class)
            .until(() -> HttpServer.create(address, 0), Objects::nonNull);
    webhook.createContext(
        "/",
        exchange -> {
          String authorization = exchange.getRequestHeaders().getFirst("Authorization");
          byte[] body = (exchange.getRequestURI() + " " + authorization).getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    webhook.start();
    return webhook;
  }
}
