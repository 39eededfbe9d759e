package io.waybill.campaign;

import io.waybill.campaign.check.CheckReport;
import io.waybill.campaign.environment.ResultCollector;
import io.waybill.campaign.environment.TestEnvironment;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/**
 * Applies load and faults to a running test environment, and then has the checker verify the logs.
 */
abstract class Trial {
  final TestEnvironment environment;
  private final Instant startedAt = Instant.now();

  Trial(TestEnvironment environment) {
    this.environment = environment;
  }

  /** Returns once its senders have stopped and {@link #awaitQuiescence} has returned. */
  abstract void applyLoad() throws Exception;

  final CheckReport run() throws Exception {
    environment.start();
    applyLoad();
    CheckReport report = new ResultCollector(environment).collectAndCheck();
    logProgress("checked; the logs are in " + environment.logDirectory);
    System.out.print(report);
    return report;
  }

  final void awaitQuiescence() throws IOException, InterruptedException, SQLException {
    new ResultCollector(environment).awaitQuiescence();
    logProgress("processing has ended");
  }

  final void logProgress(String message) {
    System.out.printf(
        "%5d s  %s%n", Duration.between(startedAt, Instant.now()).toSeconds(), message);
  }
}
