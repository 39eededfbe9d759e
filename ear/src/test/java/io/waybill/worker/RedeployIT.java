package io.waybill.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedeployIT {
  private final Server server = TestServers.getShared();
  private final Waybill waybill = new RemoteEjbClient(server).getWaybill();
  private final Queues queues = new RemoteEjbClient(server).getQueues();
  private final HistoryClient history = new HistoryClient(server);

  @Test
  void jobsSentWhileAnUndeployWaitsCountNoAttempt(@TempDir Path directory) throws IOException {
    queues.put("lingering", Map.of("neverRepeat", "true"));
    TestArchives.deploy(server, TestArchives.createWar("lingering", FileAwaitingWorker.class));
    Path signalFile = directory.resolve("go");
    var jobs = new ArrayList<>(List.of(sendAwaitFileJob(signalFile)));
    history.awaitState(jobs.get(0), JobState.RUNNING);

    var undeploy = CompletableFuture.runAsync(() -> server.undeploy("lingering.war"));
    try {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() ->
              jobs.add(sendAwaitFileJob(directory)) && queues.get("lingering").workers().isEmpty());
    } finally {
      Files.createFile(signalFile);
    }
    undeploy.join();
    TestArchives.deploy(server, TestArchives.createWar("lingering", FileAwaitingWorker.class));

    assertThat(jobs)
        .allSatisfy(
            id -> assertThat(history.awaitState(id, JobState.SUCCEEDED).attempts()).hasSize(1));
  }

  private JobId sendAwaitFileJob(Path file) {
    return waybill.send(Job.of("lingering", "await-file", file.toString()));
  }
}
