package io.waybill.campaign;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.waybill.campaign.app.AppendLog;
import io.waybill.campaign.check.TrialLogs;
import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.campaign.environment.TrialQueue;
import io.waybill.campaign.load.LoadGenerator;
import io.waybill.campaign.load.PullConsumers;
import io.waybill.testbed.Directories;
import io.waybill.testbed.Server;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;

/**
 * Injects faults at random times under mixed load. Other faults continue while PostgreSQL is
 * stopped.
 */
final class FaultTrial extends Trial {
  /** A memory budget so small that jobs constantly move to and from the hold files. */
  static final String JAVA_OPTIONS = "-Dwaybill.scheduler-memory-bytes=65536";

  private static final int JOBS_PER_SECOND = 3000;
  private static final int MIN_JOBS_BETWEEN_FAULTS = 2000;
  private static final int MAX_EXTRA_WAIT_MILLIS = 500;

  private final List<Fault> plan;
  private final int jobCount;
  private final Duration outage;
  private final Random random;
  private CompletableFuture<Void> databaseRestarted = CompletableFuture.completedFuture(null);

  FaultTrial(
      TestEnvironment environment, List<Fault> plan, int jobCount, Duration outage, Random random) {
    super(environment);
    this.plan = plan;
    this.jobCount = jobCount;
    this.outage = outage;
    this.random = random;
  }

  @Override
  void applyLoad() throws Exception {
    try (var consumers = new PullConsumers(environment);
        LoadGenerator load = LoadGenerator.startMixed(environment, JOBS_PER_SECOND);
        var workLog = new AppendLog(TrialLogs.WORK.resolveIn(environment.logDirectory))) {
      load.awaitEverySender();
      for (int i = 0; i < plan.size(); i++) {
        int jobsPerFault = (jobCount - load.getAcceptedCount()) / (plan.size() - i);
        load.awaitAccepted(
            load.getAcceptedCount() + Math.max(jobsPerFault, MIN_JOBS_BETWEEN_FAULTS));
        Thread.sleep(random.nextInt(MAX_EXTRA_WAIT_MILLIS));
        logProgress(
            "fault %d, after %,d jobs: %s%s"
                .formatted(
                    i + 1,
                    load.getAcceptedCount(),
                    plan.get(i).name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    databaseRestarted.isDone() ? "" : ", while PostgreSQL is stopped"));
        injectFault(
            plan.get(i),
            environment.nodes.get(random.nextInt(environment.nodes.size())),
            load,
            workLog);
      }
      databaseRestarted.join();
      load.awaitEverySender();
      consumers.awaitEveryConsumer();
      load.stop();
      environment.deployOptionalWorker();
      awaitQuiescence();
    }
  }

  private void injectFault(Fault fault, Server node, LoadGenerator load, AppendLog workLog)
      throws IOException, InterruptedException {
    switch (fault) {
      case KILL_NODE -> crashNode(workLog, node, () -> {});
      case KILL_BROKER -> {
        workLog.appendLine("crash", environment.nodes.size());
        environment.getBroker().kill();
        environment.getBroker().start();
        workLog.appendLine("back");
      }
      case REDEPLOY_WORKER -> environment.redeploy(node);
      case STOP_POSTGRESQL -> {
        databaseRestarted.join();
        environment.postgres.crash();
        var progressObserved = new CompletableFuture<Void>();
        databaseRestarted =
            progressObserved.runAfterBoth(
                CompletableFuture.runAsync(
                    () -> {}, delayedExecutor(outage.toMillis(), MILLISECONDS)),
                environment.postgres::restart);
        awaitProgress(load);
        progressObserved.complete(null);
      }
      case WIPE_JOURNAL -> {
        databaseRestarted.join();
        String queue = "/queues/" + TrialQueue.QUICK.queue;
        environment.createHttpClient().callApi("POST", queue + "/pause", "");
        load.awaitAccepted(load.getAcceptedCount() + MIN_JOBS_BETWEEN_FAULTS);
        crashNode(
            workLog,
            node,
            () -> Directories.deleteRecursively(node.getDataDirectory().resolve("store/activemq")));
        environment.createHttpClient().callApi("POST", queue + "/resume", "");
      }
    }
  }

  /** Fails unless jobs are both accepted and processed. */
  private void awaitProgress(LoadGenerator load) {
    load.awaitAccepted(load.getAcceptedCount() + MIN_JOBS_BETWEEN_FAULTS);
    File workLog = TrialLogs.WORK.resolveIn(environment.logDirectory).toFile();
    long before = workLog.length();
    Awaitility.await("a job to be processed during the database outage")
        .atMost(Duration.ofMinutes(2))
        .until(() -> workLog.length() > before);
  }

  private void crashNode(AppendLog workLog, Server node, Runnable whileDown) {
    workLog.appendLine("crash", 1);
    node.kill();
    whileDown.run();
    // A node needs its database to start.
    databaseRestarted.join();
    node.start();
    workLog.appendLine("back");
  }
}
