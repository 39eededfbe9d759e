package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs whose own properties have the names of the MESSAGE frame's headers. */
class StompHeaderShadowingIT extends AbstractMessagingTest {
  private static final String PROPERTY_VALUE = "job-property";

  // A body of 400,000 characters is a large message.
  @ParameterizedTest
  @CsvSource({
    "1.2, ack, 4",
    "1.2, ack, 400000",
    "1.2, message-id subscription destination, 4",
    "1.1, message-id subscription, 4",
    "1.0, message-id, 4",
    "1.0, subscription destination, 4"
  })
  void consumerCanAcknowledgeTheJob(String version, String propertyNames, int bodyLength)
      throws Exception {
    String queue = createPullQueue();
    String body = "x".repeat(bodyLength);
    List<String> names = List.of(propertyNames.split(" ", -1));
    Job job = Job.of(queue, "", body).withProperty("region", "north");
    for (String name : names) {
      job = job.withProperty(name, PROPERTY_VALUE);
    }
    JobId id = waybill.send(job);

    try (var stomp = StompConnection.open(server.getBrokerPort(), TIMEOUT)) {
      stomp.writeFrame(StompConnection.formatConnectFrame(version, Server.USER, Server.PASSWORD));
      stomp.readFrame("CONNECTED");
      stomp.writeFrame(
          "SUBSCRIBE\nid:7\nack:client-individual\ndestination:%s\n\n"
              .formatted(getAddress(queue)));
      StompConnection.Frame message = stomp.readFrame("MESSAGE");

      assertThat(message.head()).doesNotContain(PROPERTY_VALUE);
      assertThat(message.getHeader("subscription")).isEqualTo("7");
      assertThat(message.getHeader("destination")).isEqualTo(getAddress(queue));
      assertThat(message.getHeader("region")).isEqualTo("north");
      assertThat(message.body()).isEqualTo(body);
      String ackIdHeader =
          version.equals("1.2")
              ? "id:" + message.getHeader("ack")
              : "message-id:" + message.getHeader("message-id");
      stomp.writeFrame("ACK\n%s\nsubscription:7\nreceipt:1\n\n".formatted(ackIdHeader));
      stomp.readFrame("RECEIPT");
    }
    assertThat(history.awaitState(id, JobState.SUCCEEDED).properties())
        .containsKeys(names.toArray(String[]::new));
  }
}
