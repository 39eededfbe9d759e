package io.waybill.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.harness.SqlClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LedgerOnPostgresIT extends AbstractLedgerTest {
  private static final Pattern LEDGER_MESSAGES = Pattern.compile("waybill_ledger_messages (\\d+)");

  private static Postgres postgres;
  private static Server dedicatedServer;
  private static SqlClient sqlClient;

  LedgerOnPostgresIT() {
    super(dedicatedServer, sqlClient);
  }

  @BeforeAll
  static void startServer() {
    postgres = Postgres.start();
    dedicatedServer = TestServers.createDedicated().with(postgres);
    sqlClient = new SqlClient(dedicatedServer);
    dedicatedServer.start();
  }

  @AfterAll
  static void stopServer() {
    dedicatedServer.close();
    postgres.close();
  }

  @Override
  String getSleepCondition() {
    return "cast(pg_sleep(0.01) as text) is not null";
  }

  @Test
  void outageSlowsNoSenderAndItsCatchUpDelaysNoOtherQueue() {
    String flood = "flood@ledger-outage";
    remote.getQueues().putTopic("ledger-outage");
    remote.getQueues().put(flood, Map.of());
    remote.getQueues().put("ledger-quiet", Map.of());
    slowDownWrites(flood);
    postgres.crash();
    for (int i = 0; i < 2000; i++) {
      remote
          .getWaybill()
          .publish(Job.of("ledger-outage", "echo", new byte[i == 1500 ? 500_000 : 10]));
    }
    JobId quietJob = remote.getWaybill().send(Job.of("ledger-quiet", "echo", "x"));
    assertThat(rest.get("/health").getText()).doesNotContain("slowed");
    // The backlog has 50 jobs in a message.
    await().atMost(TIMEOUT).until(() -> countLedgerMessages() < 1000);

    postgres.restart();
    awaitThrottle(flood, true);
    assertThat(remote.getWaybill().find(quietJob).orElseThrow().state())
        .isEqualTo(JobState.SUCCEEDED);
    assertIdleQueueIsCurrent("ledger-recovered");
    assertThat(isThrottled(flood)).isTrue();

    sql.dropJobConstraint();
    history.awaitCount(flood, JobState.SUCCEEDED, 2000);
    assertThat(history.getAllJobs(flood))
        .hasSize(2000)
        .filteredOn(job -> job.body().size() == 500_000)
        .singleElement()
        .matches(job -> remote.getJobs().result(job.id()).bytes().length == 500_000);
  }

  private int countLedgerMessages() {
    return LEDGER_MESSAGES
        .matcher(rest.get("/metrics").getText())
        .results()
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .findFirst()
        .orElse(Integer.MAX_VALUE);
  }
}
