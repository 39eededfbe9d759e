package io.waybill.bench.client;

import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.bench.load.ProtocolClient;
import io.waybill.testbed.StompConnection;
import java.io.IOException;
import java.util.UUID;

/** STOMP clients that wait for a receipt after each commit. */
public record StompClient(ServerEndpoints endpoints) implements ProtocolClient {
  private static final String SEND = "SEND\ndestination:%s\npersistent:true\n%s\n\n%s";

  @Override
  public void send(String queue, int jobCount, int jobsPerCommit, int bodyBytes) throws Exception {
    if (jobsPerCommit == 1) {
      sendCommits(jobCount, createSendFrame(JmsClient.QUEUE_PREFIX + queue, bodyBytes));
    } else {
      String send =
          SEND.formatted(
              JmsClient.QUEUE_PREFIX + queue,
              "action:work\ntransaction:bulk",
              Payloads.generateText(bodyBytes));
      sendCommits(
          jobCount / jobsPerCommit,
          "BEGIN\ntransaction:bulk\n\n\0"
              + (send + '\0').repeat(jobsPerCommit)
              + "COMMIT\ntransaction:bulk\nreceipt:sent\n\n");
    }
  }

  @Override
  public void publish(String topic, int messageCount, int bodyBytes) throws Exception {
    sendCommits(messageCount, createSendFrame(JmsClient.TOPIC_PREFIX + topic, bodyBytes));
  }

  private static String createSendFrame(String address, int bodyBytes) {
    return SEND.formatted(address, "action:work\nreceipt:sent", Payloads.generateText(bodyBytes));
  }

  private void sendCommits(int commitCount, String frames) throws Exception {
    ClientThreads.runWithPermits(
        commitCount,
        tryAcquire -> {
          try (var connection = openConnection()) {
            while (tryAcquire.getAsBoolean()) {
              connection.writeFrame(frames);
              connection.readFrame("RECEIPT");
            }
            connection.disconnect();
          }
        });
  }

  @Override
  public void request(String queue, int jobCount, int bodyBytes) throws Exception {
    ClientThreads.runWithPermits(
        jobCount,
        tryAcquire -> {
          String address = "replies." + UUID.randomUUID();
          String request =
              SEND.formatted(
                  JmsClient.QUEUE_PREFIX + queue,
                  "action:answer\nreply-to:" + address,
                  Payloads.generateText(bodyBytes));
          try (var connection = openConnection()) {
            connection.writeFrame(
                "SUBSCRIBE\nid:replies\nsubscription-type:ANYCAST\ndestination:"
                    + address
                    + "\n\n");
            while (tryAcquire.getAsBoolean()) {
              connection.writeFrame(request);
              Payloads.assertLength(bodyBytes, connection.readFrame("MESSAGE").body());
            }
            connection.disconnect();
          }
        });
  }

  /** Uses one client, because the broker would send a job to a client that has no permit left. */
  @Override
  public void pull(String queue, int jobCount, int bodyBytes) throws IOException {
    try (var connection = openConnection()) {
      connection.writeFrame(
          "SUBSCRIBE\nid:jobs\nack:client-individual\ndestination:"
              + JmsClient.QUEUE_PREFIX
              + queue
              + "\n\n");
      for (int remaining = jobCount; remaining > 0; remaining--) {
        StompConnection.Frame job = connection.readFrame("MESSAGE");
        Payloads.assertLength(bodyBytes, job.body());
        connection.writeFrame(
            "ACK\nid:" + job.getHeader("ack") + (remaining == 1 ? "\nreceipt:done" : "") + "\n\n");
      }
      connection.readFrame("RECEIPT");
      connection.disconnect();
    }
  }

  private StompConnection openConnection() throws IOException {
    var connection =
        StompConnection.open(endpoints.broker().getPort(), ProgressMonitor.STALL_TIMEOUT);
    connection.logIn(endpoints.user(), endpoints.password());
    return connection;
  }
}
