package io.waybill.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.backup.FixtureManifest.ExpectedOutcome;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestUsers;
import io.waybill.testbed.Server;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Stores one of each kind of record on a server, over HTTP, and records the manifest. */
final class FixtureWriter {
  /** Above the broker's threshold for a large message, and the history's for an inline body. */
  static final String LARGE_BODY = "0123456789".repeat(40_000);

  static final int PAGED_JOB_COUNT = 300;
  static final String PAGED_BODY = "page ".repeat(2000);

  // Retention must never remove a job, however old the fixture is.
  private static final String KEEP_FOREVER =
      """
      "keepSucceeded": "forever", "keepCancelled": "forever", "keepExpired": "forever",
      "keepDismissed": "forever"
      """;

  private final Server server;
  private final RestClient rest;
  private final int webhookPort;
  private final Map<String, String> responses = new TreeMap<>();
  private final Map<String, String> jobIds = new TreeMap<>();
  private final List<ExpectedOutcome> outcomes = new ArrayList<>();
  private String token;

  FixtureWriter(Server server, int webhookPort) {
    this.server = server;
    this.rest = new RestClient(server);
    this.webhookPort = webhookPort;
  }

  void writeRecords() {
    writeAccounts();
    writeFinishedJobs();
    writeTargets();
    writeSchedules();
    writeTopic();
    writeBatches();
    writeWaitingJobs();
    writePagedJobs();
    writeBlockedJobs();
  }

  /** Sends jobs while the database is down, so that their events stay in the ledger queue. */
  void writeLedgerEvents() {
    for (int index = 0; index < 5; index++) {
      sendEchoJob("finished", "", "unwritten " + index);
    }
  }

  FixtureManifest createManifest() {
    return new FixtureManifest(responses, jobIds, outcomes, token, webhookPort);
  }

  private void writeAccounts() {
    rest.put("/groups/support", "{\"grants\": {\"fin*\": [\"view\", \"operate\"]}}")
        .assertSuccess();
    putResource(
        "/users/ann",
        "{\"password\": \"%s\", \"groups\": [\"support\"]}".formatted(TestUsers.PASSWORD));
    putResource(
        "/users/former",
        "{\"password\": \"%s\", \"disabled\": true}".formatted(TestUsers.PASSWORD));
    rest.put("/users/till", "{\"grants\": {\"finished\": [\"send\"]}}").assertSuccess();
    token = TestUsers.createToken(server, "till").getString("token");
    recordResponse("/users/till");
    recordResponse("/groups/support");
  }

  private void writeFinishedJobs() {
    createQueue("finished", "\"concurrency\": 3, \"retryDelay\": \"7s\"");
    recordJob(
        "succeeded", send("finished", "action=echo&property=idempotencyKey=once", LARGE_BODY));
    String ownJob =
        RestClient.send(
                new TestUsers.Credentials("till", token)
                    .createRequest(server, "/queues/finished/jobs?action=echo")
                    .POST(BodyPublishers.ofString("sent by till")))
            .assertSuccess()
            .getJson()
            .getString("id");
    rest.awaitJob(ownJob, "succeeded");
    jobIds.put("sentByTill", ownJob);

    createQueue("pull", "\"pull\": true, \"maxAttempts\": 1");
    recordJob("expired", send("pull", "ttl=1s", "expired"));
    String cancelled = send("pull", "", "cancelled");
    rest.post("/jobs/" + cancelled + "/cancel").assertSuccess();
    recordJob("cancelled", cancelled);
    recordJob("failed", sendAndFailJob("correlationId=A-17&label=Invoice", "Out of paper"));
    String dismissed = sendAndFailJob("", "Dismissed failure");
    rest.post("/jobs/" + dismissed + "/dismiss").assertSuccess();
    recordResponse("/jobs/" + dismissed);

    createQueue("lease", "\"pull\": true, \"neverRepeat\": true, \"lease\": \"500ms\"");
    String interrupted = send("lease", "", "interrupted");
    rest.post("/queues/lease/take?wait=30s").assertSuccess();
    recordJob("interrupted", interrupted);
  }

  private String sendAndFailJob(String query, String error) {
    String jobId = send("pull", query, "to fail");
    String lease =
        rest.post("/queues/pull/take?wait=30s").assertSuccess().getJson().getString("lease");
    rest.post("/leases/" + lease + "/fail", error).assertSuccess();
    rest.awaitJob(jobId, "failed");
    return jobId;
  }

  private void writeTargets() {
    createPausedQueue("webhooks", "");
    String url = "http://127.0.0.1:" + webhookPort + "/hook?key=in-url";
    rest.put(
            "/targets/shop",
            "{\"type\": \"http\", \"url\": \"%s\", \"token\": \"s3cret\"}".formatted(url))
        .assertSuccess();
    rest.put("/targets/open", "{\"type\": \"http\", \"url\": \"%s\"}".formatted(url))
        .assertSuccess();
    String login =
        "\"host\": \"127.0.0.1\", \"port\": %d, \"user\": \"waybill\", \"password\": \"s3cret\""
            .formatted(webhookPort);
    putResource(
        "/targets/post", "{\"type\": \"mail\", \"from\": \"jobs@example.org\", " + login + "}");
    putResource("/targets/branch", "{\"type\": \"forward\", \"queue\": \"orders\", " + login + "}");
    expectResult(
        "webhooks",
        send("webhooks", "action=http&property=target=shop", "x"),
        "/hook?key=in-url Bearer s3cret");
    expectResult(
        "webhooks",
        send("webhooks", "action=http&property=target=open", "x"),
        "/hook?key=in-url null");
  }

  private void writeSchedules() {
    createQueue("scheduled", "");
    String settings =
        "{\"queue\": \"scheduled\", \"action\": \"echo\", \"body\": \"tick\", \"zone\": \"Europe/Berlin\", \"cron\": \"%s\"}";
    rest.put("/schedules/leap-day", settings.formatted("5 2 29 2 *")).assertSuccess();
    recordSettings("/schedules/leap-day");
    rest.put("/schedules/paused", settings.formatted("0 9 15,L * *")).assertSuccess();
    rest.post("/schedules/paused/pause").assertSuccess();
    recordSettings("/schedules/paused");
    putIfAccepted("/schedules/quartz", settings.formatted("0/15 * * * ? *"));
  }

  private void writeTopic() {
    createPausedQueue("all@news", "");
    createPausedQueue("north@news", "\"selector\": \"region = 'north'\"");
    putIfAccepted("/queues/quoted@other", "{\"selector\": \"region = \\\"north\\\"\"}");
    for (String region : List.of("north", "south")) {
      rest.post("/topics/news/messages?action=echo&property=region=" + region, region)
          .assertSuccess();
    }
  }

  private void writeBatches() {
    createQueue("billing-collected", "\"batchOnRequest\": true");
    createQueue("billing-released", "\"batchOnRequest\": true");
    for (String queue : List.of("billing-collected", "billing-released")) {
      for (int amount = 1; amount <= 3; amount++) {
        expectResult(queue, send(queue, "action=double", "" + amount), "" + 2 * amount);
      }
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> rest.get("/queues/billing-released/batch").getText().contains(":3"));
    rest.post("/queues/billing-released/batch").assertSuccess();
  }

  private void writeWaitingJobs() {
    createPausedQueue("waiting", "");
    String first = sendEchoJob("waiting", "priority=7&property=n:int=5", LARGE_BODY);
    sendEchoJob("waiting", "after=" + first, "held");
    sendEchoJob("waiting", "property=idempotencyKey=pending", "keyed");
    createPausedQueue("ordered", "");
    for (int index = 0; index < 5; index++) {
      sendEchoJob("ordered", "orderKey=customer-7", "ordered " + index);
    }
    createPausedQueue("delayed", "");
    jobIds.put("delayed", send("delayed", "action=echo&delay=3600d", "delayed"));
  }

  private void writePagedJobs() {
    createPausedQueue("paged", "");
    String job = "{\"action\": \"echo\", \"body\": \"%s\"}".formatted(PAGED_BODY);
    byte[] jobs = Collections.nCopies(PAGED_JOB_COUNT / 10, job).toString().getBytes(UTF_8);
    for (int index = 0; index < 10; index++) {
      rest.post("/queues/paged/jobs/bulk", "application/json", jobs).assertSuccess();
    }
    assertThat(server.getDataDirectory().resolve("store"))
        .isDirectoryRecursivelyContaining("glob:**.page");
  }

  private void writeBlockedJobs() {
    createQueue("in-doubt", "");
    createQueue("blocked-commit", "\"neverRepeat\": true");
    createQueue("blocked-prepare", "");
    createQueue("blocked-running", "");
    createQueue("blocked-never-repeat", "\"neverRepeat\": true");
    createQueue("blocked-retry", "\"retryDelay\": \"40s\"");

    send("blocked-commit", "action=send-in-doubt", "");
    sendEchoJob("blocked-prepare", "", "rolled back by recovery");
    for (String methodName : List.of("prepare", "commit")) {
      await(methodName)
          .atMost(Duration.ofMinutes(1))
          .until(() ->
              Files.exists(
                  BlockingXaResource.resolveMarkerFile(server.getDataDirectory(), methodName)));
    }
    rest.awaitJob(sendEchoJob("blocked-running", "", "running"), "running");
    String neverRepeated = send("blocked-never-repeat", "action=echo", "started once");
    rest.awaitJob(neverRepeated, "running");
    outcomes.add(new ExpectedOutcome(neverRepeated, "blocked-never-repeat", "interrupted", ""));
    assertThat(rest.get("/jobs?queue=in-doubt").getJson().getJsonArray("jobs")).isEmpty();

    // These two come last: they are due soon after the kill, and overdue in each later test.
    rest.awaitJob(sendEchoJob("blocked-retry", "", "retrying"), "retrying");
    rest.awaitJob(sendEchoJob("finished", "delay=30s", "overdue"), "scheduled");
  }

  private void createQueue(String queue, String settings) {
    rest.put(
            "/queues/" + queue,
            "{" + KEEP_FOREVER + (settings.isEmpty() ? "" : ",") + settings + "}")
        .assertSuccess();
    recordSettings("/queues/" + queue);
  }

  private void createPausedQueue(String queue, String settings) {
    createQueue(queue, settings);
    rest.post("/queues/" + queue + "/pause").assertSuccess();
    recordSettings("/queues/" + queue);
  }

  private String send(String queue, String query, String body) {
    return StoredStateFixture.sendJob(rest, queue, query, body);
  }

  private String sendEchoJob(String queue, String query, String body) {
    return expectResult(queue, send(queue, "action=echo&" + query, body), body);
  }

  private String expectResult(String queue, String jobId, String result) {
    outcomes.add(new ExpectedOutcome(jobId, queue, "succeeded", result));
    return jobId;
  }

  private void putResource(String path, String json) {
    rest.put(path, json).assertSuccess();
    recordResponse(path);
  }

  /**
   * Stores, paused, a setting that only some releases accept. Later releases must still list it.
   */
  private void putIfAccepted(String path, String json) {
    if (rest.put(path, json).getStatus() != 400) {
      rest.post(path + "/pause").assertSuccess();
      responses.put(path, "{\"paused\": true}");
    }
  }

  private void recordJob(String state, String jobId) {
    rest.awaitJob(jobId, state);
    jobIds.put(state, jobId);
    recordResponse("/jobs/" + jobId);
  }

  private void recordResponse(String path) {
    responses.put(path, rest.get(path).assertSuccess().getText());
  }

  /** Leaves out the fields that depend on the date, such as a lag or the next runs. */
  private void recordSettings(String path) {
    var response = rest.get(path).assertSuccess().getJson();
    responses.put(
        path,
        "{\"settings\": %s, \"paused\": %s}"
            .formatted(response.getJsonObject("settings"), response.getBoolean("paused")));
  }
}
