package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobState;
import io.waybill.harness.JmsClients;
import io.waybill.messaging.QueueClient.Delivery;
import io.waybill.messaging.QueueClient.Protocol;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PullConcurrencyIT extends AbstractMessagingTest {
  @Test
  void defaultPullQueueAllowsTwentyLeasesAndAHundredJobsInOneTransaction() {
    String queue = createPullQueue("lease=1h");
    waybill.sendAll(Collections.nCopies(120, Job.of(queue, "", "x")));
    for (int i = 0; i < 20; i++) {
      assertThat(waybill.receive(queue, TIMEOUT)).isPresent();
    }
    try (JMSContext jms = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED)) {
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));
      for (int i = 0; i < 100; i++) {
        assertThat(consumer.receive(TIMEOUT.toMillis())).isNotNull();
      }
      jms.commit();
    }
    history.awaitCount(queue, JobState.SUCCEEDED, 100);
  }

  @ParameterizedTest
  @EnumSource
  void concurrencyLimitsAllConsumersTogether(Protocol protocol) throws Exception {
    String queue = createPullQueue("concurrency=1");
    waybill.send(Job.of(queue, "", "first"));
    waybill.send(Job.of(queue, "", "second"));
    try (QueueClient client = protocol.connect(server)) {
      Delivery first = client.take(queue);
      assertThat(waybill.receive(queue, Duration.ofMillis(100))).isEmpty();
      history.awaitCount(queue, JobState.WAITING, 1);
      first.complete();
      assertThat(client.take(queue).complete()).isEqualTo("second");
    }
  }
}
