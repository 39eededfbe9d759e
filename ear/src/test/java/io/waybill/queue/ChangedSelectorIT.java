package io.waybill.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.Received;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangedSelectorIT {
  private static final String QUEUE = "north@changed-selector";
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());

  @Test
  void aRetryReachesItsSubscriptionAlthoughTheSelectorNoLongerMatches() {
    remote
        .getQueues()
        .put(QUEUE, Map.of("pull", "true", "retryDelay", "0", "selector", "region = 'north'"));
    remote
        .getWaybill()
        .publish(Job.of("changed-selector", "price", "9.50").withProperty("region", "north"));
    Received first = remote.getWaybill().receive(QUEUE, TIMEOUT).orElseThrow();

    remote.getQueues().put(QUEUE, Map.of("selector", "region = 'south'"));
    remote.getWaybill().fail(first.lease(), "not now");

    Received second = remote.getWaybill().receive(QUEUE, TIMEOUT).orElseThrow();
    assertThat(second.id()).isEqualTo(first.id());
    assertThat(second.attempt()).isEqualTo(2);
    assertThat(second.body().text()).isEqualTo("9.50");
  }
}
