package io.waybill.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.SqlClient;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A slow history and a history that rejects events, on the subclass's database. */
abstract class AbstractLedgerTest {
  static final Duration TIMEOUT = Duration.ofSeconds(60);

  final Server server;
  final SqlClient sql;
  final RestClient rest;
  final RemoteEjbClient remote;
  final HistoryClient history;

  AbstractLedgerTest(Server server, SqlClient sql) {
    this.server = server;
    this.sql = sql;
    rest = new RestClient(server);
    remote = new RemoteEjbClient(server);
    history = new HistoryClient(server);
  }

  /** A condition that is true, and takes 10 ms. */
  abstract String getSleepCondition();

  @AfterEach
  void restoreDatabase() {
    sql.dropJobConstraint();
  }

  @Test
  void floodSlowsItsSendersOnEveryProtocolAndNoOtherQueue() throws Throwable {
    String flood = "ledger-flood";
    remote.getQueues().put(flood, Map.of("pull", "true"));
    slowDownWrites(flood);
    Job job = Job.of(flood, "work", "x");
    remote.getWaybill().sendAll(Collections.nCopies(10_000, job));
    awaitThrottle(flood, true);
    assertThat(rest.get("/health").getText()).contains("Sends to ledger-flood are slowed");

    assertIdleQueueIsCurrent("ledger-idle");

    // The writer takes 10 ms per job, so a catch-up admits a job every 40 ms or more.
    assertSlowed(() -> {
      remote.getWaybill().sendAll(Collections.nCopies(25, job));
      remote.getWaybill().send(job);
    });
    assertSlowed(() -> {
      rest.post(
              "/queues/" + flood + "/jobs/bulk",
              "application/json",
              ("[" + "{},".repeat(24) + "{}]").getBytes(StandardCharsets.UTF_8))
          .assertSuccess();
      rest.post("/queues/" + flood + "/jobs", "x").assertSuccess();
    });
    try (JMSContext context = JmsClients.connect(server)) {
      // These sends wait for no response, and exceed the default window of 64 KiB three times.
      JMSProducer producer = context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
      assertSlowed(() -> {
        for (int i = 0; i < 50; i++) {
          producer.send(JmsClients.createQueue(flood), new byte[4000]);
        }
      });
    }
    try (var stomp = StompConnection.open(server.getBrokerPort(), TIMEOUT)) {
      stomp.logIn(Server.USER, Server.PASSWORD);
      assertSlowed(() -> {
        for (int i = 0; i < 26; i++) {
          String frame =
              "SEND\ndestination:jms.queue.waybill.%s\nreceipt:%d\n\nx".formatted(flood, i);
          assertThat(stomp.exchangeFrames(frame).getCommand()).isEqualTo("RECEIPT");
        }
      });
    }
    assertThat(isThrottled(flood)).isTrue();

    sql.dropJobConstraint();
    awaitThrottle(flood, false);
    history.awaitCount(flood, JobState.WAITING, 10_000 + 26 + 26 + 50 + 26);
  }

  @Test
  void parkedEventsAreReplayedOrDiscardedAndHealthRecovers() {
    String subscription = "parked@ledger-parking";
    remote.getQueues().putTopic("ledger-parking");
    remote.getQueues().put(subscription, Map.of("pull", "true"));
    sql.addJobConstraint("queue <> '%s'".formatted(subscription));
    remote.getWaybill().publish(Job.of("ledger-parking", "work", new byte[500_000]));
    await().atMost(TIMEOUT).until(() -> listParkedEvents().size() == 1);
    JsonObject event = listParkedEvents().getFirst();
    assertThat(event.getString("queue")).isEqualTo(subscription);
    assertThat(event.getString("type")).isEqualTo("submitted");
    assertThat(event.getString("error")).containsIgnoringCase("test_constraint");
    assertThat(rest.get("/health").getText()).contains("1 ledger events could not be written");

    assertThat(rest.post("/parked-events/discard").getStatus()).isEqualTo(400);
    assertThat(rest.post("/parked-events/replay?id=x").getStatus()).isEqualTo(400);
    assertResult("replay?id=" + event.getString("id"), 1, 1);
    assertResult("replay?id=" + event.getString("id"), 0, 1);
    sql.dropJobConstraint();
    assertResult("replay?all=true", 1, 0);
    assertThat(remote.getJobs().body(JobId.parse(event.getString("jobId"))).size())
        .isEqualTo(500_000);

    UUID undecodableId = UUID.randomUUID();
    sql.executeSql(
        "insert into parked_event values ('%s', 1, 'bad', cast('zzz' as bytea))"
            .formatted(undecodableId));
    assertThat(listParkedEvents())
        .singleElement()
        .matches(parked -> parked.getString("jobId", "").isEmpty());
    assertResult("replay?id=" + undecodableId, 1, 1);
    String id = listParkedEvents().getFirst().getString("id");
    assertResult("discard?id=" + id, 1, 0);
    assertThat(rest.get("/health").getText()).doesNotContain("ledger events");
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() ->
            assertThat(rest.get("/audit?action=discard-parked-events").getText()).contains(id));
  }

  void slowDownWrites(String queue) {
    sql.addJobConstraint(
        "case when queue = '%s' then %s else true end".formatted(queue, getSleepCondition()));
  }

  /** Each kind of read and wait on a new queue gives the current result. */
  void assertIdleQueueIsCurrent(String queue) {
    remote.getQueues().put(queue, Map.of());
    JobId finished = remote.getWaybill().send(Job.of(queue, "echo", "x"));
    assertThat(rest.get("/jobs/" + finished).getStatus()).isEqualTo(200);
    assertThat(remote.getWaybill().await(finished, Duration.ofSeconds(10)))
        .isInstanceOf(Outcome.Succeeded.class);
    JobId delayed =
        remote.getWaybill().send(Job.of(queue, "echo", "x").withDelay(Duration.ofHours(1)));
    assertThat(remote.getJobs().cancel(delayed).state()).isEqualTo(JobState.CANCELLED);
    assertThat(remote.getJobs().counts(JobQuery.ALL.where(JobQuery.Field.QUEUE, queue)))
        .containsEntry(JobState.SUCCEEDED, 1L)
        .containsEntry(JobState.CANCELLED, 1L);
    JobId dependent = remote.getWaybill().send(Job.of(queue, "echo", "x").after(finished));
    assertThat(remote.getWaybill().await(dependent, Duration.ofSeconds(15)))
        .isInstanceOf(Outcome.Succeeded.class);
    remote.getJobs().retry(finished);
    assertThat(rest.get("/jobs/" + UUID.randomUUID()).getStatus()).isEqualTo(404);
  }

  void awaitThrottle(String queue, boolean expected) {
    await().atMost(TIMEOUT).ignoreExceptions().until(() -> isThrottled(queue) == expected);
  }

  boolean isThrottled(String queue) {
    return rest.get("/metrics")
        .getText()
        .contains("waybill_queue_throttled{queue=\"%s\"} 1".formatted(queue));
  }

  private static void assertSlowed(Executable sends) throws Throwable {
    long startedAt = System.nanoTime();
    sends.execute();
    assertThat(Duration.ofNanos(System.nanoTime() - startedAt))
        .isGreaterThan(Duration.ofMillis(700));
  }

  private List<JsonObject> listParkedEvents() {
    return rest.get("/parked-events")
        .assertSuccess()
        .getJson()
        .getJsonArray("events")
        .getValuesAs(JsonObject.class);
  }

  private void assertResult(String call, int expectedCount, int expectedRemaining) {
    JsonObject result = rest.post("/parked-events/" + call).assertSuccess().getJson();
    assertThat(List.of(result.getInt("count"), result.getInt("remaining")))
        .containsExactly(expectedCount, expectedRemaining);
  }
}
