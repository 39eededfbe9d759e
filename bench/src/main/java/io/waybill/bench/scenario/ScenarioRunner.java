package io.waybill.bench.scenario;

import io.waybill.bench.client.JmsClient;
import io.waybill.bench.client.ServerEndpoints;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProtocolClient;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.bench.measure.SendMode;
import io.waybill.bench.measure.Workload;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Runs each scenario's rounds. A round has new queues, created before the timing starts. */
public final class ScenarioRunner implements AutoCloseable {
  private static final int SMALL_BYTES = Payloads.SMALL.length();
  private static final int BATCH = SendMode.BATCH.getJobsPerCommit();

  private final BenchAppClient app;
  private final ResultTable table;
  private final String system;
  private final ProtocolClient localClient;
  private final ActiveMQConnectionFactory jms;
  private final ScalingScenarios scaling;
  private final SchedulingScenarios scheduling;

  /** The measurements are added to {@code table}, under the name {@code system}. */
  public ScenarioRunner(
      BenchAppClient app, ServerEndpoints endpoints, ResultTable table, String system) {
    this.app = app;
    this.table = table;
    this.system = system;
    localClient = new LocalFacade(app);
    jms =
        new ActiveMQConnectionFactory(
            endpoints.broker().toString(), endpoints.user(), endpoints.password());
    scaling = new ScalingScenarios(app, table);
    scheduling = new SchedulingScenarios(app, table, system);
  }

  /** Returns the load of {@code single} or {@code batch}, on a queue with default settings. */
  public static Workload createPlainWorkload(BenchAppClient app, SendMode sendMode) {
    return jobCount ->
        measureProcessing(
            app,
            app.createWorkerQueue(),
            jobCount,
            new LocalFacade(app),
            sendMode.getJobsPerCommit());
  }

  /** Warms the scenario up, measures it, and adds its rows to the table. */
  public void measure(Scenario scenario, RoundTiming timing) throws Exception {
    switch (scenario) {
      case JOIN -> scheduling.measureJoins(timing);
      case FAIRNESS_KEYS -> scheduling.measureFairnessKeys(timing);
      case FAIR_START -> scheduling.measureFairStart(timing);
      case HOLDS -> scheduling.measureHolds(timing);
      default -> table.add(scenario.toString(), system, measureRounds(scenario, timing));
    }
  }

  private List<Round> measureRounds(Scenario scenario, RoundTiming timing) throws Exception {
    return switch (scenario) {
      case SINGLE -> measureSends(timing, localClient, 1);
      case BATCH -> measureSends(timing, localClient, BATCH);
      case JMS_SINGLE -> measureSends(timing, new JmsClient(jms), 1);
      case JMS_BATCH -> measureSends(timing, new JmsClient(jms), BATCH);
      case PICK_UP ->
          timing.measureRounds(10, jobCount -> measureLatency("latency/pick-up", jobCount));
      case ROUND_TRIP ->
          timing.measureRounds(10, jobCount -> measureLatency("latency/round-trip", jobCount));
      case ROUND_TRIP_BACKLOG -> measureRoundTripsDuringBacklog(timing.getJobCount(300_000));
      case TRANSACTIONAL -> timing.measureRounds(BATCH, this::measureTransactional);
      case TEXTBOOK -> timing.measureRounds(BATCH, this::measureXaBaseline);
      case SLEEPERS ->
          List.of(
              measureProcessing(
                  app,
                  app.createQueue(app.generateName("sleeping"), "concurrency=200"),
                  timing.getJobCount(40_000),
                  localClient,
                  BATCH));
      case JOBS_100K -> scaling.measureWarmedBursts(timing);
      case JOBS_1M -> scaling.measureBursts(timing.getJobCount(1_000_000), 1);
      case HISTORY_FULL -> scaling.measureOnFullHistory(timing);
      case HISTORY_TENTH -> scaling.measureOnTenthOfHistory(timing);
      case QUEUES_100 -> scaling.measureAcrossQueues(timing, 100);
      case QUEUES_1000 -> scaling.measureAcrossQueues(timing, 1000);
      case WORKFLOWS -> timing.measureRounds(SendMode.STEP, this::measureWorkflows);
      case JOIN, FAIRNESS_KEYS, FAIR_START, HOLDS ->
          throw new IllegalArgumentException("The scenario " + scenario + " adds its own rows");
      case ORDER_KEYS ->
          timing.measureRounds(BATCH, jobCount -> measureKeyedSends(jobCount, "order"));
      case IDEMPOTENCY_KEYS ->
          timing.measureRounds(BATCH, jobCount -> measureKeyedSends(jobCount, "idempotency"));
      case RATE_LIMIT ->
          timing.measureRounds(
              BATCH,
              jobCount ->
                  measureProcessing(
                      app,
                      app.createQueue(app.generateName("idle"), "rateLimit=1000000"),
                      jobCount,
                      localClient,
                      BATCH));
      case RETENTION -> List.of(measureRetention(timing.getJobCount(1_000_000)));
      case FAN_OUT_10 -> timing.measureRounds(50, jobCount -> measureFanOut(jobCount / 10, 10));
      case FAN_OUT_50 -> timing.measureRounds(50, jobCount -> measureFanOut(jobCount / 50, 50));
    };
  }

  private List<Round> measureSends(RoundTiming timing, ProtocolClient client, int jobsPerCommit)
      throws Exception {
    return timing.measureRounds(
        SendMode.STEP,
        jobCount ->
            measureProcessing(app, app.createWorkerQueue(), jobCount, client, jobsPerCommit));
  }

  private static Round measureProcessing(
      BenchAppClient app, String queue, int jobCount, ProtocolClient client, int jobsPerCommit)
      throws Exception {
    return Round.of(
        jobCount,
        () -> {
          client.send(queue, jobCount, jobsPerCommit, SMALL_BYTES);
          app.awaitProcessed(queue, jobCount);
        });
  }

  /** The concurrency is close to the size of DBOS's largest connection pool. */
  private Round measureWorkflows(int jobCount) throws Exception {
    String queue = app.createQueue(app.generateName("workflow"), "concurrency=64");
    return measureProcessing(app, queue, jobCount, localClient, 1);
  }

  /** Timed until the last job is deleted, so that lagging retention is included. */
  private Round measureRetention(int jobCount) throws Exception {
    String queue = app.createQueue(app.generateName("idle"), "keepSucceeded=1s");
    return Round.of(
        jobCount,
        () -> {
          localClient.send(queue, jobCount, BATCH, SMALL_BYTES);
          app.runCommand("queues/await-workers", jobCount);
          app.runCommand("queues/await-removed", queue, jobCount);
        });
  }

  private Round measureKeyedSends(int jobCount, String kind) throws Exception {
    String queue = app.createWorkerQueue();
    return Round.of(
        jobCount,
        () -> {
          app.runCommand("facade/send-keyed", queue, jobCount, kind);
          app.awaitProcessed(queue, jobCount);
        });
  }

  private Round measureTransactional(int jobCount) throws Exception {
    app.expectEffects(jobCount);
    return measureProcessing(
        app, app.createQueue(app.generateName("inserting")), jobCount, localClient, BATCH);
  }

  private Round measureXaBaseline(int jobCount) throws Exception {
    app.expectEffects(jobCount);
    app.runCommand("xa-baseline/reset");
    return Round.of(jobCount, () -> app.runCommand("xa-baseline/run", jobCount, BATCH));
  }

  private Round measureLatency(String command, int jobCount) throws Exception {
    String queue = app.createWorkerQueue();
    Round round = Round.ofLatencies(() -> app.queryNumbers(command, queue, jobCount));
    app.awaitSucceeded(queue, jobCount);
    return round;
  }

  /** The time to drain the backlog is split into three rounds. */
  private List<Round> measureRoundTripsDuringBacklog(int backlogSize) throws Exception {
    String backlog = app.createFilledQueue(backlogSize, SMALL_BYTES);
    String queue = app.createWorkerQueue();
    Round all =
        Round.ofLatencies(
            () -> app.queryNumbers("latency/during-backlog", queue, backlog, backlogSize));
    app.awaitSucceeded(queue, all.jobCount());
    app.awaitSucceeded(backlog, backlogSize);
    return all.split(Math.min(3, all.jobCount()));
  }

  private Round measureFanOut(int messageCount, int subscriptionCount) throws Exception {
    String topic = app.createTopic();
    List<String> queues = new ArrayList<>();
    for (int i = 0; i < subscriptionCount; i++) {
      queues.add(app.createQueue("idle-" + i + "@" + topic));
    }
    return Round.of(
        messageCount * subscriptionCount,
        () -> {
          localClient.publish(topic, messageCount, SMALL_BYTES);
          app.runCommand("queues/await-workers", messageCount * subscriptionCount);
          for (String queue : queues) {
            app.awaitSucceeded(queue, messageCount);
          }
        });
  }

  @Override
  public void close() {
    jms.close();
  }
}
