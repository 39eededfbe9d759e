package io.waybill.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
class SharedQueueIT {
  private static final int JOB_COUNT = 10_000;
  private static final String QUEUE = "parcels-today";

  @Deployment(name = "east", testable = false)
  static WebArchive createEastWar() {
    return TestArchives.createWar("east", EastWorker.class);
  }

  @Deployment(name = "west", testable = false)
  static WebArchive createWestWar() {
    return TestArchives.createWar("west", WestWorker.class);
  }

  @Test
  void twoWorkersShareTenThousandJobsFromAStockClientAndAllAreInTheHistory() {
    Server server = TestServers.getShared();
    new RemoteEjbClient(server).getQueues().put(QUEUE, Map.of());

    try (JMSContext jms = JmsClients.connect(server)) {
      JMSProducer producer = jms.createProducer().setProperty("action", "pack");
      for (int number = 0; number < JOB_COUNT; number++) {
        producer
            .setJMSCorrelationID(Integer.toString(number))
            .send(JmsClients.createQueue(QUEUE), "parcel");
      }
    }

    var history = new HistoryClient(server);
    history.awaitCount(QUEUE, JobState.SUCCEEDED, JOB_COUNT);
    List<JobRecord> records = history.getAllJobs(QUEUE);
    assertThat(records.stream().map(job -> Integer.valueOf(job.correlationId())).sorted().toList())
        .isEqualTo(IntStream.range(0, JOB_COUNT).boxed().toList());
    Jobs jobs = new RemoteEjbClient(server).getJobs();
    assertThat(records.stream().limit(200).map(job -> jobs.result(job.id()).text()))
        .containsOnly("east", "west");
  }
}
