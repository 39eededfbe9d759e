package io.waybill.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The clients of the server under test, and assertions for a rejection on each protocol. */
final class ProtocolClients {
  static final int HEAP_MEGABYTES = 512;
  static final String QUEUE = "limited";
  static final String JOBS = "/queues/" + QUEUE + "/jobs";
  static final Job JOB = Job.of(QUEUE, "echo", "small");
  private static final String STOMP_LOGIN =
      StompConnection.formatConnectFrame("1.2", Server.USER, Server.PASSWORD) + '\0';
  static final String STOMP_SEND =
      STOMP_LOGIN + "SEND\ndestination:jms.queue.waybill." + QUEUE + "\nreceipt:sent\n";

  final Server server;
  final RestClient rest;
  final RemoteEjbClient remote;
  final Waybill waybill;

  ProtocolClients(Server server) {
    this.server = server;
    rest = new RestClient(server);
    remote = new RemoteEjbClient(server);
    waybill = remote.getWaybill();
    rest.put("/queues/" + QUEUE, "{}").assertSuccess();
  }

  static void assertRejected(RestResponse response, String expectedText) {
    assertThat(response.getStatus()).as(response::getText).isIn(400, 413);
    assertThat(response.getJson().getString("detail")).contains(expectedText);
  }

  static void assertRejected(ThrowingCallable call, String expectedText) {
    assertThatThrownBy(call)
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining(expectedText);
  }

  void assertJmsRejects(Consumer<JMSProducer> send, String expectedText) {
    try (JMSContext jms = JmsClients.connect(server)) {
      assertThatThrownBy(() -> send.accept(jms.createProducer()))
          .isInstanceOf(JMSRuntimeException.class)
          .hasMessageContaining(expectedText);
    }
  }

  /**
   * Writes {@code prefix}, {@code fillerLength} filler bytes and {@code suffix}, and returns the
   * first RECEIPT or ERROR frame.
   */
  String sendStompFrame(String prefix, int fillerLength, String suffix) throws IOException {
    try (var stomp = StompConnection.open(server.getBrokerPort(), Duration.ofMinutes(1))) {
      stomp.writeText(prefix);
      byte[] chunk = new byte[1 << 16];
      Arrays.fill(chunk, (byte) 'x');
      for (int remaining = fillerLength; remaining > 0; remaining -= chunk.length) {
        stomp.writeBytes(chunk, Math.min(remaining, chunk.length));
      }
      stomp.writeText(suffix);
      StompConnection.Frame response = stomp.readFrame();
      return (response.getCommand().equals("CONNECTED") ? stomp.readFrame() : response).getText();
    }
  }
}
