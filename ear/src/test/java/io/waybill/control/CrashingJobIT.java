package io.waybill.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashingJobIT {
  @TempDir Path counterDirectory;

  @Test
  void crashingJobIsInterruptedAfterThreeStartsWhileOthersRunAndNeverRepeatHolds() {
    try (Server server = TestServers.createDedicated()) {
      TestArchives.deploy(server, TestArchives.createWar("lethal", JvmHaltingWorker.class));
      var remote = new RemoteEjbClient(server.start());
      var history = new HistoryClient(server);
      Waybill waybill = remote.getWaybill();
      remote.getQueues().put("lethal", Map.of());
      remote.getQueues().put("lethal-once", Map.of("neverRepeat", "true"));
      JobId concurrentJob = waybill.send(createJob("lethal", "stand-by", "neighbour"));
      JobId neverRepeatJob = waybill.send(createJob("lethal-once", "stand-by", "print"));
      history.awaitState(concurrentJob, JobState.RUNNING);
      history.awaitState(neverRepeatJob, JobState.RUNNING);
      ProcessHandle first = ProcessHandle.of(server.getPid()).orElseThrow();

      JobId crashingJob =
          waybill.send(createJob("lethal", "halt", "killer").withDelay(Duration.ofSeconds(1)));
      awaitExit(first);
      awaitExit(server.launch().toHandle());
      awaitExit(server.launch().toHandle());
      server.start();

      assertThat(history.awaitState(crashingJob, JobState.INTERRUPTED).error())
          .contains("three times");
      assertThat(counterDirectory.resolve("killer")).hasContent("|||");
      history.awaitState(concurrentJob, JobState.SUCCEEDED);
      assertThat(history.awaitState(neverRepeatJob, JobState.INTERRUPTED).error())
          .contains("queue lethal-once, which has neverRepeat=true");
      assertThat(counterDirectory.resolve("print")).hasContent("|");
    }
  }

  private Job createJob(String queue, String action, String counterFile) {
    return Job.of(queue, action, counterDirectory.resolve(counterFile).toString());
  }

  private static void awaitExit(ProcessHandle server) {
    await().atMost(Duration.ofSeconds(90)).until(() -> !server.isAlive());
  }
}
