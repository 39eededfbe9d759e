package io.waybill.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Queues;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Tests that must query PostgreSQL directly, or hold a lock in it. */
class RetentionTablesIT {
  private static Postgres postgres;
  private static Server server;

  private final RemoteEjbClient remote = new RemoteEjbClient(server);
  private final HistoryClient history = new HistoryClient(server);

  @BeforeAll
  static void startServer() throws IOException {
    postgres = Postgres.start();
    server = TestServers.createDedicated().with(postgres);
    createLog("server.log.2020-01-01", 31);
    createLog("server.log.2020-01-02", 29);
    createLog("other.log.2020-01-01", 31);
    server.start();
  }

  private static void createLog(String name, int ageInDays) throws IOException {
    Path log = Files.createDirectories(server.getDataDirectory().resolve("log")).resolve(name);
    Files.setLastModifiedTime(
        Files.createFile(log), FileTime.from(Instant.now().minus(Duration.ofDays(ageInDays))));
  }

  @AfterAll
  static void stopServer() {
    server.close();
    postgres.close();
  }

  @Test
  void removedJobsAndOldRecordsLeaveNothingInAnyTable() throws SQLException {
    executeSql(
        "insert into activity_count values (1, 'old', 'RUN', 1, 1), (900, 'old', 'RUN', 1, 1)");
    executeSql(
        "insert into key_claim (job_id, message_id, lapses_at) values (gen_random_uuid(), 1, 1)");
    executeSql(
        "insert into bulk_operation select gen_random_uuid(), 'RETRY', 'DONE', '', null, 'admin', n,"
            + " 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, null from generate_series(1, 1005) n");
    executeSql(
        "insert into audit_entry (id, moment, caller, action, subject, detail, refusal) select"
            + " gen_random_uuid(), extract(epoch from now() - n * interval '1 day') * 1e6, 'admin',"
            + " 'put-queue', 'age-' || n, '', '' from unnest(array[399, 401]) n");
    executeSql("insert into deleted_queue values ('without-history', null, 1)");
    List<String> queues = List.of("once", "a@news", "b@news");
    queues.forEach(queue -> remote.getQueues().put(queue, Map.of("neverRepeat", "true")));
    Job job = Job.of("once", "echo", new byte[600_000]).withCorrelationId("c").withProperty("p", 1);
    remote.getWaybill().send(job.withIdempotencyKey("k"));
    remote.getWaybill().publish(Job.of("news", "echo", new byte[5000]).withIdempotencyKey("k"));
    JobId retried = history.awaitState(remote.getWaybill().send(job), JobState.SUCCEEDED).id();
    remote.getJobs().retry(retried);
    history.awaitCount("once", JobState.SUCCEEDED, 2);
    assertThat(countRows("job_content")).isPositive();
    assertThat(countRows("start_claim")).isPositive();

    remote.getQueues().put("once", Map.of("keepBodies", "1s"));
    await().until(() -> countRows("job where queue = 'once' and body is null") == 0);
    queues.forEach(queue -> remote.getQueues().put(queue, Map.of("keepSucceeded", "1s")));

    String exclusionClause = " not in (select id from job where queue = 'doomed')";
    for (String fromClause :
        List.of(
            "job where id" + exclusionClause,
            "job_term where job_id" + exclusionClause,
            "key_claim where job_id" + exclusionClause,
            "job_content",
            "start_claim",
            "job_pin",
            "audit_entry where subject = 'age-401'",
            "deleted_queue where name = 'without-history'",
            "lane_count where jobs <> 0 and queue <> 'doomed'",
            "activity_count where queue = 'old'",
            "bulk_operation where created_at <= 5")) {
      await(fromClause).atMost(Duration.ofSeconds(60)).until(() -> countRows(fromClause) == 0);
    }
    assertThat(countRows("bulk_operation")).isEqualTo(1000);
    assertThat(countRows("audit_entry where subject = 'age-399'")).isOne();
    assertThat(countRows("activity_count where queue = 'once'")).isPositive();
  }

  @Test
  void keyedJobWhoseQueueIsDeletedBeforeItsKeyIsClaimedEndsAsCancelled() throws SQLException {
    remote.getQueues().put("doomed", Map.of());
    JobId id;
    try (Connection connection = postgres.connect();
        var statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute("lock table key_claim in exclusive mode");
      id = remote.getWaybill().send(Job.of("doomed", "echo", "x").withIdempotencyKey("k"));
      remote.getQueues().delete("doomed");
      connection.rollback();
    }

    assertThat(history.awaitState(id, JobState.CANCELLED).error())
        .isEqualTo("Its queue was deleted");
    assertThat(remote.getJobs().body(id).text()).isEqualTo("x");
  }

  @Test
  void storedSelectorThatFailsValidationStillLoads() throws SQLException {
    remote.getQueues().putTopic("stored");
    executeSql(
        "insert into queue_plan (name, settings) values ('old@stored', '{\"selector\":\"a = b\"}')");
    server.stop();
    server.start();

    Queues queues = new RemoteEjbClient(server).getQueues();
    assertThat(queues.put("old@stored", Map.of("concurrency", "2")).settings().asText())
        .containsEntry("selector", "a = b");
  }

  @Test
  void dailyLogsAreDeletedAfterThirtyDays() {
    Path logs = server.getDataDirectory().resolve("log");
    await().until(() -> Files.notExists(logs.resolve("server.log.2020-01-01")));
    assertThat(logs.resolve("server.log.2020-01-02")).exists();
    assertThat(logs.resolve("other.log.2020-01-01")).exists();
  }

  private static void executeSql(String sql) throws SQLException {
    try (Connection connection = postgres.connect();
        var statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static long countRows(String fromClause) throws SQLException {
    try (Connection connection = postgres.connect();
        var statement = connection.createStatement();
        var resultSet = statement.executeQuery("select count(*) from " + fromClause)) {
      resultSet.next();
      return resultSet.getLong(1);
    }
  }
}
