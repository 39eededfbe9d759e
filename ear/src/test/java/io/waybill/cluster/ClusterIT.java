package io.waybill.cluster;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Body;
import io.waybill.BulkOperation;
import io.waybill.BulkRequest;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Received;
import io.waybill.WaybillException;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.testbed.Cluster;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two nodes on one broker, with a backup, and one PostgreSQL. Each test leaves them running. */
class ClusterIT {
  static final Duration TIMEOUT = Duration.ofSeconds(90);

  private static final String DATA_SOURCE_XML =
      """
      <datasources xmlns="http://www.jboss.org/ironjacamar/schema">
        <xa-datasource jndi-name="java:jboss/datasources/TillDS" pool-name="TillDS">
          <xa-datasource-property name="URL">%s</xa-datasource-property>
          <driver>postgresql</driver>
          <security><user-name>%s</user-name><password>%s</password></security>
        </xa-datasource>
      </datasources>
      """;

  private static Cluster cluster;
  private static Server first;
  private static Server second;
  private static Server activeBroker;
  private static Server standbyBroker;

  private final RemoteEjbClient firstClient = new RemoteEjbClient(first);
  private final RemoteEjbClient secondClient = new RemoteEjbClient(second);
  private final HistoryClient history = new HistoryClient(first);

  @TempDir Path directory;

  @BeforeAll
  static void startCluster() throws SQLException {
    first = TestServers.createDedicated();
    second = TestServers.createDedicated();
    activeBroker = TestServers.createDedicated();
    standbyBroker = TestServers.createDedicated();
    cluster = new Cluster(List.of(activeBroker, standbyBroker), List.of(first, second));
    Postgres postgres = cluster.getPostgres();
    try (var connection = postgres.connect();
        var statement = connection.createStatement()) {
      statement.execute("create table sale (queue text, sale text)");
    }
    var dataSource =
        new StringAsset(
            DATA_SOURCE_XML.formatted(postgres.getUrl(), Postgres.USER, postgres.getPassword()));
    for (Server node : cluster.getNodes()) {
      TestArchives.deploy(
          node,
          TestArchives.createWar("shop", NodeReportingWorker.class, XaInsertWorker.class)
              .addAsWebInfResource(dataSource, "till-ds.xml"));
    }
    cluster.start();
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @Test
  void workIsSharedAndEachKeyKeepsItsOrder() throws IOException {
    firstClient.getQueues().put("shift-keys", Map.of("concurrency", "2"));
    secondClient
        .getWaybill()
        .sendAll(
            IntStream.range(0, 100)
                .mapToObj(n -> createLoggingJob("shift-keys", "key" + n % 10 + " " + n / 10))
                .map(job -> job.withOrderKey(job.correlationId().split(" ", -1)[0]))
                .toList());

    history.awaitCount("shift-keys", JobState.SUCCEEDED, 100);
    assertThat(getAttemptNodes("shift-keys")).containsOnly("node-1", "node-2");
    for (int key = 0; key < 10; key++) {
      List<String> expected = new ArrayList<>();
      for (int n = 0; n < 10; n++) {
        expected.addAll(List.of("begin key" + key + " " + n, "end key" + key + " " + n));
      }
      assertThat(readLogLines()).filteredOn(expected::contains).isEqualTo(expected);
    }
  }

  @Test
  void concurrencyPerKeyCountsTheJobsOfEveryNode() throws IOException {
    String queue = "shift-tenants";
    firstClient.getQueues().put(queue, Map.of("concurrency", "2", "concurrencyPerKey", "3"));
    List<JobId> ids =
        firstClient.getWaybill().sendAll(nCopies(6, createBlockingJob(queue).withFairnessKey("a")));
    history.awaitCount(queue, JobState.RUNNING, 3);

    // The fourth of the cluster's four slots is free for another key.
    history.awaitState(
        secondClient.getWaybill().send(createLoggingJob(queue, "b").withFairnessKey("b")),
        JobState.SUCCEEDED);

    assertThat(history.getAllJobs(queue))
        .filteredOn(job -> job.state() == JobState.RUNNING)
        .extracting(job -> job.attempts().getFirst().node())
        .hasSize(3)
        .containsOnly("node-1", "node-2");
    assertThat(secondClient.getJobs().why(ids.getLast())).contains("concurrencyPerKey of 3");
    Files.createFile(directory.resolve("gate"));
    history.awaitCount(queue, JobState.SUCCEEDED, 7);
  }

  @Test
  void everyNodeGetsBrokerMetricsAndRetentionAndAlertsRunOncePerCluster() {
    firstClient
        .getTargets()
        .put(
            "pager",
            Map.of("type", "http", "url", first.resolveUri("/waybill/health/ready").toString()));
    firstClient
        .getQueues()
        .put(
            "watched",
            Map.of(
                "alertTarget",
                "pager",
                "alertWait",
                "1ms",
                "alertNoWorker",
                "0",
                "keepCancelled",
                "1s"));
    firstClient.getQueues().put("waybill-alerts", Map.of());
    firstClient.getQueues().pause("waybill-alerts");
    JobId stuck = secondClient.getWaybill().send(Job.of("watched", "unknown", "x"));
    history.awaitCount("waybill-alerts", JobState.WAITING, 1);

    secondClient.getJobs().cancel(stuck);

    history.awaitCount("waybill-alerts", JobState.WAITING, 2);
    await().atMost(TIMEOUT).until(() -> firstClient.getWaybill().find(stuck).isEmpty());
    assertThat(history.getAllJobs("waybill-alerts"))
        .extracting(job -> job.label().split(",", -1)[0])
        .containsExactlyInAnyOrder("Alert", "Recovered");
    for (Server node : cluster.getNodes()) {
      await()
          .atMost(TIMEOUT)
          .untilAsserted(() ->
              assertThat(new RestClient(node).get("/metrics").getText())
                  .contains("waybill_check_up{check=\"broker\"} 1")
                  .containsPattern("waybill_disk_free_bytes [1-9]"));
    }
    firstClient.getQueues().delete("watched");
  }

  @Test
  void subscriptionHandlesEachMessageOnceForTheWholeCluster() throws IOException {
    firstClient.getQueues().put("shift-audit@prices", Map.of("concurrency", "1"));
    for (int n = 0; n < 20; n++) {
      (n % 2 == 0 ? firstClient : secondClient)
          .getWaybill()
          .publish(createLoggingJob("prices", "price " + n));
    }

    history.awaitCount("shift-audit@prices", JobState.SUCCEEDED, 20);
    assertThat(readLogLines()).hasSize(40).doesNotHaveDuplicates();
    assertThat(getAttemptNodes("shift-audit@prices")).containsOnly("node-1", "node-2");
  }

  @Test
  void tokenCreationAndRevocationPropagateToTheOtherNode() {
    TestUsers.Credentials user = TestUsers.createWithToken(first, "{}");
    await()
        .atMost(TIMEOUT)
        .until(() -> RestClient.send(user.createRequest(second, "/account")).getStatus() == 200);

    new RestClient(first).delete("/users/" + user.name()).assertSuccess();
    await()
        .atMost(Duration.ofSeconds(10))
        .until(() -> RestClient.send(user.createRequest(second, "/account")).getStatus() == 401);
  }

  @Test
  void pauseAndRateLimitHoldOnEveryNode() {
    firstClient.getQueues().put("paced", Map.of("rateLimit", "10", "ratePeriod", "1s"));
    firstClient.getQueues().put("unpaced", Map.of());
    firstClient.getQueues().pause("paced");
    assertThat(secondClient.getQueues().get("paced").paused()).isTrue();
    secondClient
        .getWaybill()
        .sendAll(IntStream.range(0, 21).mapToObj(n -> createEchoJob("paced")).toList());
    history.awaitState(
        secondClient.getWaybill().send(createEchoJob("unpaced")), JobState.SUCCEEDED);
    assertThat(secondClient.getQueues().get("paced").counts()).containsEntry(JobState.WAITING, 21L);

    secondClient.getQueues().resume("paced");

    history.awaitCount("paced", JobState.SUCCEEDED, 21);
    List<Instant> starts =
        history.getAllJobs("paced").stream().map(JobRecord::startedAt).sorted().toList();
    // Two nodes that each enforced the limit independently would need one second.
    assertThat(Duration.between(starts.get(0), starts.get(20)))
        .isGreaterThan(Duration.ofMillis(1600));
    assertThat(getAttemptNodes("paced")).containsOnly("node-1", "node-2");
  }

  @Test
  void cancelReachesAJobThatRunsOnTheOtherNode() {
    firstClient.getQueues().put("shift-cancel", Map.of());
    JobId job = firstClient.getWaybill().send(createBlockingJob("shift-cancel"));

    new RemoteEjbClient(getOtherNode(findRunningNode(job))).getJobs().cancel(job);

    history.awaitState(job, JobState.CANCELLED);
  }

  @Test
  void replyAndAwaitedOutcomeFindTheirCallerOnEitherNode() throws IOException {
    firstClient.getQueues().put("shift-replies", Map.of());
    Path signalFile = Files.createFile(directory.resolve("gate"));
    for (RemoteEjbClient caller : List.of(firstClient, secondClient)) {
      List<String> repliedNodes = new ArrayList<>();
      await()
          .atMost(TIMEOUT)
          .pollInterval(Duration.ofMillis(1))
          .until(() -> {
            Outcome outcome =
                caller.getWaybill().request(createBlockingJob("shift-replies"), TIMEOUT);
            repliedNodes.add(outcome.as(String.class));
            return repliedNodes.containsAll(List.of("node-1", "node-2"));
          });
    }
    Files.delete(signalFile);
    JobId job = firstClient.getWaybill().send(createBlockingJob("shift-replies"));
    var outcomes =
        List.of(firstClient, secondClient).stream()
            .map(caller ->
                CompletableFuture.supplyAsync(
                    () -> caller.getWaybill().await(job, TIMEOUT), ClusterIT::runOnNewThread))
            .toList();
    String node = cluster.getNodeName(findRunningNode(job));
    Files.createFile(signalFile);
    outcomes.forEach(wait -> assertThat(wait.join().as(String.class)).isEqualTo(node));
  }

  @Test
  void leaseFromOneNodeIsRenewedAndCompletedOnTheOther() {
    firstClient.getQueues().put("pulled", Map.of("pull", "true"));
    JobId job = secondClient.getWaybill().send(Job.of("pulled", "weigh", "parcel"));
    Received taken = firstClient.getWaybill().receive("pulled", TIMEOUT).orElseThrow();

    assertThat(secondClient.getWaybill().progress(taken.lease(), 50, "half")).isTrue();
    secondClient.getWaybill().complete(taken.lease(), "3 kg");

    history.awaitState(job, JobState.SUCCEEDED);
    assertThat(secondClient.getJobs().result(job).text()).isEqualTo("3 kg");
    assertThatThrownBy(() -> secondClient.getWaybill().complete(taken.lease(), Body.NONE))
        .hasMessageContaining("The lease has ended");
  }

  @Test
  void targetsHoldsBatchesAndBulkOperationsAreClusterWide() {
    secondClient.getTargets().put("shop", Map.of("type", "http", "url", "http://127.0.0.1:1/"));
    assertThat(firstClient.getTargets().get("shop").settings())
        .containsEntry("url", "http://127.0.0.1:1/");
    firstClient.getTargets().delete("shop");
    assertThat(secondClient.getTargets().list()).isEmpty();

    firstClient.getQueues().put("chained", Map.of());
    JobId parent =
        firstClient.getWaybill().send(createEchoJob("chained").withDelay(Duration.ofMillis(300)));
    assertThat(
            history.awaitState(
                secondClient.getWaybill().send(createEchoJob("chained").after(parent)),
                JobState.SUCCEEDED))
        .satisfies(child -> assertThat(child.attempts()).hasSize(1));

    firstClient.getQueues().put("piled", Map.of("batchOnRequest", "true"));
    secondClient
        .getWaybill()
        .sendAll(List.of(Job.of("piled", "bill", "a"), Job.of("piled", "bill", "b")));
    await().atMost(TIMEOUT).until(() -> firstClient.getBatches().collected("piled") == 2);
    assertThat(secondClient.getBatches().release("piled")).hasSize(1);
    assertThat(firstClient.getBatches().release("piled")).isEmpty();

    for (RemoteEjbClient operator : List.of(firstClient, secondClient)) {
      JobId idle = firstClient.getWaybill().send(Job.of("chained", "unserved", null));
      var cancel = BulkRequest.of(BulkOperation.Kind.CANCEL, List.of(idle));
      operator.getBulkOperations().confirm(operator.getBulkOperations().preview(cancel).id(), 0, 0);
      history.awaitState(idle, JobState.CANCELLED);
    }
  }

  @Test
  void workerOnOneNodeIsKnownToTheOtherAndTakesAllItsJobs() {
    TestArchives.deploy(second, TestArchives.createWar("lone", SingleNodeWorker.class));
    firstClient
        .getWaybill()
        .sendAll(
            IntStream.range(0, 100)
                .mapToObj(n -> Job.of("lone", "answer", null).withOrderKey("key" + n % 50))
                .toList());

    history.awaitCount("lone", JobState.SUCCEEDED, 100);
    assertThat(getAttemptNodes("lone")).containsOnly("node-2");
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() ->
            assertThat(firstClient.getQueues().get("lone").workers())
                .containsExactly("answer (SingleNodeWorker.answer on node-2)"));
    second.undeploy("lone.war");
    await().atMost(TIMEOUT).until(() -> firstClient.getQueues().get("lone").workers().isEmpty());
  }

  @Test
  void tokenMadeOnOneNodeWorksOnTheOtherAtOnce() {
    firstClient.getQueues().put("guarded", Map.of());
    var login = TestUsers.createWithToken(first, "{\"guarded\":[\"view\"]}");

    assertThat(RestClient.send(login.createRequest(second, "/queues/guarded")).getStatus())
        .isEqualTo(200);
  }

  @Test
  void queueDeletedOnOneNodeIsGoneOnTheOtherAndItsJobsAreCancelled() {
    firstClient.getQueues().put("doomed", Map.of());
    JobId job = secondClient.getWaybill().send(Job.of("doomed", "unserved", null));

    firstClient.getQueues().delete("doomed");

    assertThatThrownBy(() -> secondClient.getWaybill().send(createEchoJob("doomed")))
        .hasMessageContaining("There is no queue");
    history.awaitState(job, JobState.CANCELLED);
  }

  @ParameterizedTest
  @CsvSource({
    "WAYBILL_BROKER_URL, mq:61616, must look like tcp://HOST:61616",
    "WAYBILL_DB_URL, '', a node also requires WAYBILL_DB_URL",
    "WAYBILL_NODE_PASSWORD, short, at least 16"
  })
  void nodeWithAnInvalidSettingNamesIt(String setting, String value, String expectedError) {
    try (Server node =
        TestServers.createDedicated()
            .with(cluster.getPostgres())
            .with("WAYBILL_BROKER_URL", cluster.getBrokerUrl())
            .with(setting, value)) {
      assertThatThrownBy(node::start).hasMessageContaining(expectedError);
    }
  }

  @Test
  void externalClientSendsJobsAndCannotImpersonateANode() throws Exception {
    firstClient.getQueues().put("outside", Map.of());
    try (JMSContext jms = JmsClients.connect(activeBroker)) {
      jms.createProducer()
          .setProperty("action", "echo")
          .send(JmsClients.createQueue("outside"), "hello");
    }
    history.awaitCount("outside", JobState.SUCCEEDED, 1);
    assertThat(history.getAllJobs("outside").get(0).submitter()).isEqualTo(Server.USER);

    assertThatThrownBy(() ->
            JmsClients.createFactory(activeBroker).createConnection("waybill.node", "a guess"))
        .isInstanceOf(JMSException.class);
    try (var locator = ActiveMQClient.createServerLocator(activeBroker.getBrokerUrl());
        var connection = locator.createSessionFactory();
        var admin =
            connection.createSession(Server.USER, Server.PASSWORD, false, true, true, false, 0)) {
      assertThatThrownBy(() -> admin.addMetaData("waybill.application", "true"))
          .isInstanceOf(ActiveMQException.class)
          .hasMessageContaining("Only Waybill's own nodes");
      assertThatThrownBy(
              () -> admin.createProducer("waybill.notices").send(admin.createMessage(true)))
          .isInstanceOf(ActiveMQException.class);
      var eavesdropQueue =
          QueueConfiguration.of("tap").setAddress("waybill.notices").setDurable(false);
      assertThatThrownBy(() -> admin.createQueue(eavesdropQueue))
          .isInstanceOf(ActiveMQSecurityException.class);
    }
  }

  @Test
  void killedNodesJobFailsOverAndItsTransactionsAreRecoveredOnceOnRestart() throws Exception {
    firstClient.getQueues().put("shift-orphans", Map.of());
    var workload = new XaWorkload(cluster, "kill");
    JobId job = firstClient.getWaybill().send(createBlockingJob("shift-orphans"));
    Server dead = findRunningNode(job);
    Server survivor = getOtherNode(dead);
    workload.sendSales(survivor);

    dead.kill();
    Instant killed = Instant.now();
    Files.createFile(directory.resolve("gate"));

    JobRecord moved = new HistoryClient(survivor).awaitState(job, JobState.SUCCEEDED);
    assertThat(new RemoteEjbClient(survivor).getJobs().result(job).text())
        .isEqualTo(cluster.getNodeName(survivor));
    assertThat(moved.finishedAt()).isBefore(killed.plusSeconds(20));
    dead.start();
    workload.assertEachTookEffectOnce();
  }

  @Test
  void rollingRestartLosesAndFailsNothingAndFiresEachRunOnce() throws SQLException {
    var workload = new XaWorkload(cluster, "roll");
    firstClient.getQueues().put("ticks", Map.of());
    secondClient
        .getSchedules()
        .put(
            "tick",
            Map.of("cron", "* * * * * *", "queue", "ticks", "action", "echo", "overlap", "allow"));

    for (Server node : cluster.getNodes()) {
      Server other = getOtherNode(node);
      workload.sendSales(other);
      node.stop();
      Instant stopped = Instant.now();
      node.launch();
      await()
          .atMost(TIMEOUT)
          .until(() -> getScheduledTimes(other).stream().anyMatch(stopped::isBefore));
      node.awaitReady();
    }

    assertThat(secondClient.getSchedules().pause("tick").paused()).isTrue();
    assertThat(firstClient.getSchedules().get("tick").paused()).isTrue();
    assertThat(getScheduledTimes(first)).doesNotHaveDuplicates();
    assertThat(workload.assertEachTookEffectOnce())
        .flatExtracting(JobRecord::attempts)
        .allSatisfy(attempt -> assertThat(attempt.error()).isNull());
  }

  @Test
  void nodesSurviveBrokerRestartAndFailover() throws SQLException, IOException {
    var workload = new XaWorkload(cluster, "failover");
    firstClient.getQueues().put("after-failover", Map.of());

    firstClient.getQueues().put("shift-cut", Map.of("concurrency", "40"));
    Job blockingJob = Job.of("shift-cut", "wait-and-note", directory.resolve("notes").toString());
    firstClient.getWaybill().sendAll(nCopies(16, blockingJob.withCorrelationId("cut off")));
    history.awaitCount("shift-cut", JobState.RUNNING, 16);

    workload.sendSales(first);
    activeBroker.kill();
    assertThatThrownBy(() -> firstClient.getWaybill().send(createEchoJob("after-failover")))
        .hasMessageContaining("The broker cannot serve");
    activeBroker.start();
    standbyBroker.launch();
    assertBothNodesRespond();
    firstClient.getWaybill().sendAll(nCopies(16, blockingJob.withCorrelationId("healthy")));
    history.awaitCount("shift-cut", JobState.RUNNING, 32);
    Files.createFile(directory.resolve("notes"));
    history.awaitCount("shift-cut", JobState.SUCCEEDED, 32);
    assertThat(readLogLines())
        .as("runs that ended beside those of the lost consumers")
        .filteredOn("healthy"::equals)
        .hasSize(16);
    await()
        .atMost(TIMEOUT)
        .until(() -> standbyBroker.readOutput().contains("Waiting indefinitely"));

    workload.sendSales(second);
    activeBroker.kill();
    Server dead = activeBroker;
    activeBroker = standbyBroker.awaitReady();
    standbyBroker = dead;
    assertBothNodesRespond();

    workload.assertEachTookEffectOnce();
    secondClient.getQueues().pause("after-failover");
    await().atMost(TIMEOUT).until(() -> firstClient.getQueues().get("after-failover").paused());
  }

  private void assertBothNodesRespond() {
    for (RemoteEjbClient caller : List.of(firstClient, secondClient)) {
      Job ping = Job.of("after-failover", "echo", "ping");
      // A node may take a second or two to reconnect.
      await()
          .atMost(TIMEOUT)
          .ignoreException(WaybillException.class)
          .until(() -> caller.getWaybill().request(ping, TIMEOUT).as(String.class), "ping"::equals);
    }
  }

  private static void runOnNewThread(Runnable task) {
    new Thread(task).start();
  }

  private static Job createEchoJob(String queue) {
    return Job.of(queue, "echo", null);
  }

  private Job createLoggingJob(String queue, String text) {
    return Job.of(queue, "note", directory.resolve("notes").toString()).withCorrelationId(text);
  }

  private List<String> readLogLines() throws IOException {
    return Files.readAllLines(directory.resolve("notes"));
  }

  private Job createBlockingJob(String queue) {
    return Job.of(queue, "wait", directory.resolve("gate").toString());
  }

  private List<String> getAttemptNodes(String queue) {
    return history.getAllJobs(queue).stream().map(job -> job.attempts().get(0).node()).toList();
  }

  private Server findRunningNode(JobId job) {
    String name = history.awaitState(job, JobState.RUNNING).attempts().get(0).node();
    return name.equals(cluster.getNodeName(first)) ? first : second;
  }

  private static Server getOtherNode(Server node) {
    return node.equals(first) ? second : first;
  }

  private static List<Instant> getScheduledTimes(Server node) {
    return new HistoryClient(node)
        .getAllJobs("ticks").stream()
            .map(job -> Instant.parse((String) job.properties().get("scheduledFor")))
            .toList();
  }
}
