package io.waybill.server.history.retention;

import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** Deletes this node's old daily logs, which WildFly's periodic file handler never does. */
@ApplicationScoped
public class LogFileCleaner implements PeriodicTask {
  @Inject TimeSource clock;

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("delete-old-logs", Duration.ofHours(1));
  }

  @Override
  public void runTask() {
    Instant now = clock.instant();
    RetentionPeriods.readSystemProperties()
        .logFiles()
        .ifPresent(period -> deleteLogsBefore(now.minus(period)));
  }

  private static void deleteLogsBefore(Instant cutoff) {
    Path directory = Path.of(System.getProperty("jboss.server.log.dir"));
    try (var logs = Files.newDirectoryStream(directory, "server.log.????-??-??")) {
      for (Path log : logs) {
        if (Files.getLastModifiedTime(log).toInstant().isBefore(cutoff)) {
          Files.deleteIfExists(log);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete old logs in " + directory, e);
    }
  }
}
