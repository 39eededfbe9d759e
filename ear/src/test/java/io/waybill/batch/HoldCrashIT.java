package io.waybill.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HoldCrashIT {
  @Test
  void batchesAndWaitingJobsSurviveAKillOnPostgres() {
    try (Postgres postgres = Postgres.start();
        Server server = TestServers.createDedicated().with(postgres)) {
      TestArchives.deploy(server, TestArchives.createWar("billing", BatchWorker.class));
      var remote = new RemoteEjbClient(server.start());
      Waybill waybill = remote.getWaybill();
      remote.getQueues().put("billing-kept", Map.of("batchOnRequest", "true"));
      remote.getQueues().put("then", Map.of());
      remote.getQueues().pause("billing-kept");
      waybill.sendAll(Collections.nCopies(600, Job.of("billing-kept", "double", 1)));
      JobId batch = remote.getBatches().release("billing-kept").get(0);
      JobId dependent = waybill.send(Job.of("then", "echo", "x").after(batch));
      waybill.send(Job.of("billing-kept", "double", 2));

      server.kill();
      server.start();
      remote.getQueues().resume("billing-kept");

      var history = new HistoryClient(server);
      assertThat(history.awaitState(dependent, JobState.SUCCEEDED).attempts()).hasSize(1);
      history.awaitCount("billing-kept", JobState.SUCCEEDED, 600 + 1);
      assertThat(remote.getBatches().collected("billing-kept")).isEqualTo(1);
    }
  }
}
