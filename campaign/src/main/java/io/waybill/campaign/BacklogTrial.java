package io.waybill.campaign;

import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.campaign.environment.TrialQueue;
import io.waybill.campaign.load.LoadGenerator;
import io.waybill.testbed.Server;

/** Fills a paused queue, kills the server, and drains the queue after the restart. */
final class BacklogTrial extends Trial {
  static final String HEAP_OPTION = "-Xmx1g";

  private static final int REPORT_COUNT = 4;

  private final int jobCount;

  BacklogTrial(TestEnvironment environment, int jobCount) {
    super(environment);
    this.jobCount = jobCount;
  }

  @Override
  void applyLoad() throws Exception {
    String queue = "/queues/" + TrialQueue.QUICK.queue;
    environment.createHttpClient().callApi("POST", queue + "/pause", "");
    try (LoadGenerator load = LoadGenerator.startUnthrottled(environment)) {
      for (int part = 1; part <= REPORT_COUNT; part++) {
        load.awaitAccepted((int) ((long) jobCount * part / REPORT_COUNT));
        logProgress(
            "%,d waiting jobs: %s"
                .formatted(
                    load.getAcceptedCount(), ResourceUsage.fetch(environment.createHttpClient())));
      }
      load.stop();
    }
    Server server = environment.nodes.getFirst();
    server.kill();
    server.start();
    logProgress("restarted after kill -9: " + ResourceUsage.fetch(environment.createHttpClient()));
    environment.createHttpClient().callApi("POST", queue + "/resume", "");
    awaitQuiescence();
  }
}
