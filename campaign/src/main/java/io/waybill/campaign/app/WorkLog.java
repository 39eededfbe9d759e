package io.waybill.campaign.app;

import io.waybill.Attempt;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.Path;

/** Logs the start and end of each job execution. */
@ApplicationScoped
public class WorkLog {
  private final AppendLog log = new AppendLog(Path.of(System.getenv("CAMPAIGN_WORK")));

  void runAndLog(String body, Attempt attempt, int millis) throws InterruptedException {
    int number = Payloads.parseNumber(body);
    if (attempt.properties().get(NumberedJobs.DUE_AT) instanceof Long dueAt) {
      log.appendLine("due", attempt.queue(), number, dueAt, System.currentTimeMillis());
    }
    log.appendLine("start", attempt.queue(), number);
    if (millis > 0) {
      Thread.sleep(millis);
    }
    log.appendLine("end", attempt.queue(), number);
  }

  void logJoinStart(Attempt attempt, int number) {
    log.appendLine("join", attempt.queue(), number);
  }

  @PreDestroy
  void close() {
    log.close();
  }
}
