package io.waybill.campaign.load;

import io.waybill.campaign.app.Payloads;
import io.waybill.campaign.check.SendResult;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Sends one frame at a time, and waits for its receipt. */
final class StompClient implements ProtocolClient {
  private static final Duration READ_TIMEOUT = Duration.ofMinutes(2);

  private final int port;
  private @Nullable StompConnection connection;

  StompClient(int port) {
    this.port = port;
  }

  @Override
  public SendResult send(String queue, int job, int count) {
    SendResult resultOnFailure = SendResult.REFUSED;
    try {
      if (connection == null) {
        connection = StompConnection.open(port, READ_TIMEOUT);
        connection.logIn(Server.USER, Server.PASSWORD);
      }
      resultOnFailure = SendResult.UNKNOWN;
      connection.writeFrame(
          "SEND\ndestination:jms.queue.waybill.%s\naction:work\ncorrelation-id:%d\nreceipt:sent\n\n%s"
              .formatted(queue, job, Payloads.createBody(job)));
      connection.readFrame("RECEIPT");
      return SendResult.ACCEPTED;
    } catch (IOException _) {
      close();
      return resultOnFailure;
    }
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      connection = null;
    }
  }
}
