package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.harness.TestArchives;
import org.junit.jupiter.api.Test;

class MessageListenerIT extends AbstractMessagingTest {
  @Test
  void ordinaryListenersReceiveFromAPullQueueAndATopic() {
    createQueue("orders", "pull=true");
    createQueue("heard-on-queue", "pull=true");
    createQueue("heard-on-topic", "pull=true");
    queues.putTopic("prices");
    TestArchives.deploy(
        server,
        TestArchives.createWar(
            "listeners",
            AbstractForwardingListener.class,
            OrderListener.class,
            PriceListener.class));
    try {
      JobId order = waybill.send(Job.of("orders", "", "an order"));
      waybill.publish(Job.of("prices", "", "a price"));
      assertThat(receiveForwarded("queue")).isEqualTo("an order");
      assertThat(receiveForwarded("topic")).isEqualTo("a price");
      assertThat(history.awaitState(order, JobState.SUCCEEDED).attempts()).hasSize(1);
    } finally {
      server.undeploy("listeners.war");
    }
  }

  private String receiveForwarded(String source) {
    return waybill.receive("heard-on-" + source, TIMEOUT).orElseThrow().body().text();
  }
}
