package io.waybill.queue;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobState;
import io.waybill.Queues;
import io.waybill.Setting;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueueRestartIT {
  @Test
  void queuesKeepTheirSizeTheirPauseAndTheirJobsOverARestart() {
    try (Server server = TestServers.createDedicated()) {
      TestArchives.deploy(server, TestArchives.createWar("gated", LatchWorker.class));
      var remote = new RemoteEjbClient(server.start());
      Queues queues = remote.getQueues();
      queues.put("gated-kept", Map.of());
      queues.put("gated-kept", Map.of("concurrency", "3"));
      queues.pause("gated-kept");
      queues.put("resumed", Map.of());
      queues.pause("resumed");
      queues.resume("resumed");
      remote.getWaybill().sendAll(nCopies(5, Job.of("gated-kept", "hold", "kept")));

      server.stop();
      assertThat(server.readOutput()).doesNotContain("ERROR");
      server.start();

      var history = new HistoryClient(server);
      assertThat(queues.get("gated-kept").paused()).isTrue();
      assertThat(queues.get("gated-kept").settings().number(Setting.CONCURRENCY)).isEqualTo(3);
      history.awaitState(
          remote.getWaybill().send(Job.of("resumed", "echo", "x")), JobState.SUCCEEDED);
      history.awaitCount("gated-kept", JobState.WAITING, 5);
      await()
          .during(Duration.ofSeconds(1))
          .until(() -> queues.get("gated-kept").counts().get(JobState.WAITING) == 5);
      queues.resume("gated-kept");
      history.awaitCount("gated-kept", JobState.RUNNING, 3);
    }
  }
}
