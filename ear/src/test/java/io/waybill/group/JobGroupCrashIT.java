package io.waybill.group;

import static io.waybill.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobGroupCrashIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final int FAILING_JOB_COUNT = 600;

  @Test
  void joinsAndHandlersHappenOnceAcrossAKillOnPostgres() {
    try (Postgres postgres = Postgres.start();
        Server server = TestServers.createDedicated().with(postgres)) {
      TestArchives.deploy(server, TestArchives.createWar("fan", GroupWorker.class));
      var remote = new RemoteEjbClient(server.start());
      Waybill waybill = remote.getWaybill();
      for (String queue : List.of("fan-tree", "fan-failing", "fan-handlers")) {
        remote.getQueues().put(queue, Map.of("maxAttempts", "1", "breakerFailures", "0"));
      }
      Job handler = Job.of("fan-handlers", "describeCause", "undo");
      JobId gate = waybill.openGroup();
      Job failingJob = Job.of("fan-failing", "fail", null).onFailure(handler).onFailure(handler);
      JobId failures =
          waybill.sendGroup(Collections.nCopies(FAILING_JOB_COUNT, failingJob.after(gate)));
      JobId tree = waybill.sendGroup(List.of(Job.of("fan-tree", "split", 8).after(gate)));
      JobId join = waybill.send(Job.of("fan-tree", "sum", null).after(tree));
      JobId alarm =
          waybill.send(Job.of("fan-tree", "echo", "x").after(failures).when(Job.When.FAILED));
      waybill.sealGroup(gate);
      await().atMost(TIMEOUT).until(() -> remote.getJobs().group(tree).total() > 10);

      server.kill();
      server.start();

      assertThat(waybill.await(join, TIMEOUT).as(Integer.class)).isEqualTo(256);
      var history = new HistoryClient(server);
      history.awaitState(alarm, SUCCEEDED);
      history.awaitCount("fan-handlers", SUCCEEDED, 2 * FAILING_JOB_COUNT);
      assertThat(
              remote
                  .getJobs()
                  .counts(JobQuery.ALL.where(JobQuery.Field.QUEUE, "fan-handlers"))
                  .values())
          .containsOnly(0L, 2L * FAILING_JOB_COUNT);
      assertThat(remote.getJobs().group(tree).counts()).containsEntry(SUCCEEDED, 511L);
    }
  }
}
