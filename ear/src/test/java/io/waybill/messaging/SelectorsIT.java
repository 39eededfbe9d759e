package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.Received;
import io.waybill.Selector;
import io.waybill.Waybill;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSContext;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A selector matches what it states or is refused, wherever a user can give one. */
class SelectorsIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final Server server = TestServers.getShared();
  private final RemoteEjbClient remote = new RemoteEjbClient(server);
  private final Waybill waybill = remote.getWaybill();
  private final String topic = "selectors-" + UUID.randomUUID();
  private final String queue = topic + "-queue";

  @BeforeEach
  void createDestinations() {
    remote.getQueues().put(queue, Map.of("pull", "true"));
    remote.getQueues().putTopic(topic);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "region = \"north\"|region = 'north'",
        "region = north|region = 'north'",
        "order-type = 'rush'|in double quotes"
      })
  void misspelledSelectorIsRefusedByEveryProtocol(String selector, String expected)
      throws Exception {
    assertThatThrownBy(() -> waybill.receive(queue, new Selector(selector), TIMEOUT))
        .hasMessageContaining(expected);
    assertThatThrownBy(() -> remote.getQueues().put("a@" + topic, Map.of("selector", selector)))
        .hasMessageContaining(expected);
    var rest = new RestClient(server);
    String query = "?selector=" + URLEncoder.encode(selector, StandardCharsets.UTF_8);
    assertThat(rest.post("/queues/" + queue + "/take" + query).getText()).contains(expected);
    assertThat(rest.get("/topics/" + topic + "/events" + query).getText()).contains(expected);
    assertRefusedOverJms(selector, expected);
    try (var stomp = new StompPyClient(server)) {
      StompPyClient.Frame answer =
          stomp.sendFrame("SUBSCRIBE", "", createSubscribeHeaders(selector));
      assertThat(answer.getCommand()).isEqualTo("ERROR");
      assertThat(answer.getBody()).contains(expected);
    }
  }

  @Test
  void deliveryModeNameIsAnOrdinaryStringForAnotherProperty() throws Exception {
    String selector = "mode = 'PERSISTENT' AND JMSPriority = 4";
    String subscription = "persistent@" + topic;
    remote.getQueues().put(subscription, Map.of("pull", "true", "selector", selector));
    for (String mode : List.of("DURABLE", "PERSISTENT", "PERSISTENT")) {
      waybill.publish(Job.of(topic, "work", mode).withProperty("mode", mode));
      waybill.send(Job.of(queue, "work", mode).withProperty("mode", mode));
    }

    for (Received job :
        List.of(
            waybill.receive(subscription, TIMEOUT).orElseThrow(),
            waybill.receive(queue, new Selector(selector), TIMEOUT).orElseThrow())) {
      assertThat(job.body().text()).isEqualTo("PERSISTENT");
      waybill.complete(job.lease(), null);
    }
    try (var stomp = new StompPyClient(server)) {
      stomp.subscribe(createSubscribeHeaders(selector));
      assertThat(stomp.receiveMessage().getBody()).isEqualTo("PERSISTENT");
    }
    assertRefusedOverJms(selector, "mode LIKE 'PERSISTENT%'");
  }

  private void assertRefusedOverJms(String selector, String expected) {
    try (JMSContext jms = JmsClients.connect(server)) {
      for (var destination :
          List.of(JmsClients.createQueue(queue), JmsClients.createTopic(topic))) {
        assertThatThrownBy(() -> jms.createConsumer(destination, selector))
            .isInstanceOf(InvalidSelectorRuntimeException.class)
            .hasMessageContaining(expected);
      }
    }
  }

  private String[] createSubscribeHeaders(String selector) {
    return new String[] {
      "destination:jms.queue.waybill." + queue,
      "id:1",
      "ack:client-individual",
      "selector:" + selector
    };
  }
}
