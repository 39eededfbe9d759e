package io.waybill.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of docs/backup.md, from one server to another that has never run. */
class BackupIT {
  @TempDir Path backupDirectory;

  @Test
  void stopLetsARunningJobFinishAndTheBackupRestoresEverythingOnH2() throws Exception {
    try (Server source = TestServers.createDedicated();
        Server destination = TestServers.createDedicated()) {
      TestArchives.deploy(source, TestArchives.createWar("closing", ShutdownWorker.class));
      StoredStateFixture storedState = StoredStateFixture.createOn(source.start());
      Path signal = backupDirectory.resolve("finish");
      JobId running =
          new RemoteEjbClient(source)
              .getWaybill()
              .send(Job.of("closing", "linger", signal.toString()));
      new HistoryClient(source).awaitState(running, JobState.RUNNING);

      ProcessHandle.of(source.getPid()).orElseThrow().destroy();
      Path log = source.getDataDirectory().resolve("log/server.log");
      await()
          .during(Duration.ofSeconds(1))
          .until(() -> Files.readString(log).contains("Suspending server"));
      Files.createFile(signal);
      source.stop();
      Instant stopped = Instant.now();
      assertThat(source.readOutput()).doesNotContain("ERROR", "Periodic task ");
      copyData(source, destination);

      storedState.assertIntactOn(destination.start());
      JobRecord drained = new HistoryClient(destination).awaitState(running, JobState.SUCCEEDED);
      assertThat(drained.attempts()).hasSize(1);
      JobId child = JobId.parse(new RemoteEjbClient(destination).getJobs().result(running).text());
      assertThat(drained.finishedAt()).isBefore(stopped);
      assertThat(new HistoryClient(destination).awaitState(child, JobState.SUCCEEDED).startedAt())
          .isAfter(stopped);
    }
  }

  @Test
  void backupRestoresEverythingOnPostgresql() throws Exception {
    try (Postgres postgres = Postgres.start();
        Server source = TestServers.createDedicated().with(postgres);
        Server destination = TestServers.createDedicated().with(postgres)) {
      StoredStateFixture storedState = StoredStateFixture.createOn(source.start());
      source.stop();

      String restored = postgres.createDatabase("restored");
      Map<String, String> login =
          Map.of("PGUSER", Postgres.USER, "PGPASSWORD", postgres.getPassword());
      runCommand(
          login,
          "pg_dump",
          "--format=custom",
          "--file=history.dump",
          toLibpqUrl(postgres.getUrl()));
      runCommand(
          login, "pg_restore", "--no-owner", "--dbname=" + toLibpqUrl(restored), "history.dump");
      copyData(source, destination);

      storedState.assertIntactOn(destination.with("WAYBILL_DB_URL", restored).start());
    }
  }

  private void copyData(Server from, Server to) throws Exception {
    runCommand(
        Map.of(),
        "tar",
        "-czf",
        "waybill.tgz",
        "-C",
        from.getDataDirectory().toString(),
        "--exclude=./.server",
        "--exclude=./log",
        ".");
    Files.createDirectories(to.getDataDirectory());
    runCommand(Map.of(), "tar", "-xzpf", "waybill.tgz", "-C", to.getDataDirectory().toString());
  }

  private static String toLibpqUrl(String jdbcUrl) {
    return jdbcUrl.substring("jdbc:".length());
  }

  private void runCommand(Map<String, String> environment, String... command) throws Exception {
    ShellCommands.runCommand(backupDirectory, environment, command);
  }
}
