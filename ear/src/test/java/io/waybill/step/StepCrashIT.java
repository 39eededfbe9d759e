package io.waybill.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.StepRecord;
import io.waybill.StepRecord.State;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.backup.BlockingXaResource;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One kill -9 during many workflows. After it, XA recovery runs only when a test asks for it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StepCrashIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final int JOB_COUNT = 300;
  private static final String DATA_SOURCE =
      """
      <datasources xmlns="http://www.jboss.org/ironjacamar/schema">
        <xa-datasource jndi-name="java:jboss/datasources/StepsDS" pool-name="StepsDS">
          <xa-datasource-property name="URL">%s</xa-datasource-property>
          <driver>postgresql</driver>
          <security><user-name>%s</user-name><password>%s</password></security>
          <validation><validate-on-match>true</validate-on-match>
            <check-valid-connection-sql>select 1</check-valid-connection-sql></validation>
        </xa-datasource>
      </datasources>
      """;

  private static Postgres postgres;
  private static Server server;
  private static RemoteEjbClient remote;
  private static HistoryClient history;
  private static List<JobId> insertingJobs;
  private static JobId inDoubtJob;
  private static JobId neverRepeatJob;

  @BeforeAll
  static void killTheServerDuringSteps() throws SQLException {
    postgres = Postgres.start();
    try (Connection connection = postgres.connect();
        var statement = connection.createStatement()) {
      statement.execute("create table effect (effect varchar)");
    }
    server = TestServers.createDedicated().with(postgres);
    String dataSource =
        DATA_SOURCE.formatted(postgres.getUrl(), Postgres.USER, postgres.getPassword());
    TestArchives.deploy(
        server,
        TestArchives.createWar("xa-steps", XaStepWorker.class, BlockingXaResource.class)
            .setManifest(
                new StringAsset("Dependencies: org.jboss.jboss-transaction-spi,org.jboss.jts\n"))
            .addAsWebInfResource(new StringAsset(dataSource), "steps-ds.xml"));
    remote = new RemoteEjbClient(server.start());
    history = new HistoryClient(server);
    startJobs();
    await()
        .atMost(TIMEOUT)
        .pollInterval(Duration.ofMillis(5))
        .until(() -> selectEffects().size() > JOB_COUNT);

    server.kill();
    server
        .with(
            "WAYBILL_JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -DRecoveryEnvironmentBean.periodicRecoveryInitilizationOffset=3600 -D%s=true"
                .formatted(XaStepWorker.CRASHED_PROPERTY))
        .start();
  }

  private static void startJobs() {
    Waybill waybill = remote.getWaybill();
    List.of("crash-load", "crash-other", "handlers")
        .forEach(queue -> remote.getQueues().put(queue, Map.of()));
    remote.getQueues().put("crash-once", Map.of("neverRepeat", "true"));
    neverRepeatJob = waybill.send(Job.of("crash-once", "block", null));
    inDoubtJob = waybill.send(Job.of("crash-load", "insert", "commit"));
    insertingJobs = new ArrayList<>();
    insertingJobs.add(inDoubtJob);
    insertingJobs.add(waybill.send(Job.of("crash-load", "insert", "prepare")));
    await()
        .atMost(TIMEOUT)
        .until(() ->
            remote.getJobs().listSteps(neverRepeatJob).size() == 3
                && Stream.of("prepare", "commit")
                    .map(method ->
                        BlockingXaResource.resolveMarkerFile(server.getDataDirectory(), method))
                    .allMatch(Files::exists));
    insertingJobs.addAll(
        waybill.sendAll(Collections.nCopies(JOB_COUNT, Job.of("crash-load", "insert", ""))));
  }

  @AfterAll
  static void stopTheServer() {
    server.close();
    postgres.close();
  }

  @Test
  void eachStepTakesEffectOnceAndAStepInDoubtWaitsForRecovery() throws SQLException {
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() ->
            assertThat(remote.getWaybill().find(inDoubtJob).orElseThrow().log())
                .anyMatch(line -> line.text().contains("Waiting for XA recovery")));
    // The database's branch commits before the broker's, which holds the step's record.
    assertThat(selectEffects())
        .containsOnlyOnce(inDoubtJob + " charge")
        .doesNotContain(inDoubtJob + " ship");

    await()
        .atMost(TIMEOUT)
        .until(() -> {
          remote
              .getWaybill()
              .request(Job.of("crash-other", "recover", null), TIMEOUT)
              .as(String.class);
          return remote.getQueues().get("crash-load").counts().getOrDefault(JobState.SUCCEEDED, 0L)
                  == insertingJobs.size()
              && selectColumn("select gid from pg_prepared_xacts").isEmpty();
        });

    assertThat(selectEffects())
        .filteredOn(effect -> !effect.startsWith(neverRepeatJob.toString()))
        .containsExactlyInAnyOrderElementsOf(
            insertingJobs.stream()
                .flatMap(id -> XaStepWorker.STEPS.stream().map(step -> id + " " + step))
                .toList());
    assertThat(remote.getWaybill().find(inDoubtJob).orElseThrow().attempts())
        .extracting(JobRecord.AttemptRecord::number)
        .containsOnly(1);
  }

  @Test
  void neverRepeatJobIsParkedSendsItsHandlerAndResumesAtTheInterruptedStep() throws SQLException {
    history.awaitState(neverRepeatJob, JobState.INTERRUPTED);
    assertThat(remote.getJobs().listSteps(neverRepeatJob))
        .filteredOn(step -> step.kind() == StepRecord.Kind.RUN)
        .extracting(StepRecord::name, StepRecord::state)
        .containsExactly(tuple("reserve", State.SUCCEEDED), tuple("charge", State.INTERRUPTED));

    remote.getJobs().retry(neverRepeatJob);

    history.awaitState(neverRepeatJob, JobState.SUCCEEDED);
    assertThat(selectEffects())
        .containsOnlyOnce(neverRepeatJob + " reserve", neverRepeatJob + " charge");
    assertThat(history.getAllJobs("handlers"))
        .extracting(job -> job.properties().get(Property.FAILED_STATE))
        .containsExactly("interrupted");
  }

  @Test
  @Order(Integer.MAX_VALUE) // The outage would fail the steps of the other tests.
  void databaseOutageDelaysOnlyWorkflowsThatResumeAndCostsThemNoAttempt() {
    Waybill waybill = remote.getWaybill();
    postgres.crash();
    JobId sleeper;
    try {
      sleeper = waybill.send(Job.of("crash-other", "count", true));
      // Longer than the 5 s for which a read of the steps waits for the history.
      await()
          .during(Duration.ofSeconds(7))
          .atMost(TIMEOUT)
          .until(() ->
              waybill.request(Job.of("crash-other", "count", false), TIMEOUT).as(Integer.class)
                  == 2);
    } finally {
      postgres.restart();
    }

    JobRecord job =
        await()
            .atMost(TIMEOUT)
            .ignoreException(WaybillException.class)
            .until(() -> waybill.find(sleeper).orElseThrow(), found -> found.state().isFinished());
    assertThat(job.state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(job.attempts()).extracting(JobRecord.AttemptRecord::number).containsOnly(1);
    assertThat(job.log()).anyMatch(line -> line.text().contains("Waiting for the history"));
  }

  private static List<String> selectEffects() throws SQLException {
    return selectColumn("select effect from effect");
  }

  private static List<String> selectColumn(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection connection = postgres.connect();
        var select = connection.prepareStatement(sql);
        var rows = select.executeQuery()) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
