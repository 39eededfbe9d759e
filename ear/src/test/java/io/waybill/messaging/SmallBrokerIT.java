package io.waybill.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** External clients on a broker with a small heap, which pages early. */
class SmallBrokerIT {
  private static final int HEAP_MEGABYTES = 512;
  // The same ratio as 100 MB in the default heap of 2 GB.
  private static final int BODY_BYTES = (HEAP_MEGABYTES / 20) << 20;
  private static final int CLIENT_COUNT = 8;

  private static Server server;

  @BeforeAll
  static void startServer() {
    String options = "-XX:TieredStopAtLevel=1 -Xmx%dm -Dwaybill.broker-memory-bytes=1000000";
    server =
        TestServers.createDedicated()
            .with("WAYBILL_JAVA_OPTS", options.formatted(HEAP_MEGABYTES))
            .start();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void concurrentLargeStompFramesAllBecomeJobs() throws Exception {
    createQueue("stomp-uploads", Map.of());
    byte[] body = "x".repeat(BODY_BYTES).getBytes(UTF_8);
    List<StompConnection> connections = new ArrayList<>();
    List<Callable<Void>> uploads = new ArrayList<>();
    try {
      // The connections stay open, so none of them may retain its receive buffer.
      for (int i = 0; i < CLIENT_COUNT; i++) {
        var connection = StompConnection.open(server.getBrokerPort(), Duration.ofMinutes(2));
        connections.add(connection);
        String lengthHeader = i % 2 == 0 ? "" : "content-length:%d\n".formatted(body.length);
        uploads.add(() -> sendStompFrame(connection, lengthHeader, body));
      }
      runConcurrently(uploads);
    } finally {
      for (StompConnection connection : connections) {
        connection.close();
      }
    }
    new HistoryClient(server).awaitCount("stomp-uploads", JobState.WAITING, CLIENT_COUNT);
  }

  @Test
  void concurrentUnchunkedCorePacketsAllBecomeJobs() throws Exception {
    createQueue("core-uploads", Map.of());
    byte[] body = new byte[BODY_BYTES];
    String url = server.getBrokerUrl() + "?minLargeMessageSize=1000000000;callTimeout=120000";
    Callable<Void> upload =
        () -> {
          try (var factory = new ActiveMQConnectionFactory(url);
              JMSContext jms = factory.createContext(Server.USER, Server.PASSWORD)) {
            jms.createProducer().send(JmsClients.createQueue("core-uploads"), body);
          }
          return null;
        };
    runConcurrently(nCopies(CLIENT_COUNT, upload));
    new HistoryClient(server).awaitCount("core-uploads", JobState.WAITING, CLIENT_COUNT);
  }

  @Test
  void oversizedWebSocketFrameGetsAnErrorFrame() throws Exception {
    createQueue("websocket-uploads", Map.of());
    try (var client =
        StompConnection.openWebSocket(server.getBrokerPort(), Duration.ofMinutes(1))) {
      client.logIn(Server.USER, Server.PASSWORD);
      String body = "x".repeat((HEAP_MEGABYTES / 16 + 2) << 20);
      String headers = "SEND\ndestination:jms.queue.waybill.websocket-uploads\n\n";
      assertThat(client.exchangeFrames(headers + body).getText())
          .startsWith("ERROR")
          .contains("The body is larger than");
    }
  }

  @Test
  void pagedBacklogSurvivesLostConsumersAndABrokerCrash() throws Exception {
    createQueue("paged", Map.of("maxAttempts", "1"));
    for (int i = 0; i < 3; i++) {
      new RemoteEjbClient(server)
          .getWaybill()
          .sendAll(nCopies(100, Job.of("paged", "", new byte[10_000])));
    }
    var history = new HistoryClient(server);
    receiveJobs("paged", 200);
    try (var client = new KillableJmsClient(server.getBrokerUrl())) {
      client.receiveJob(JmsClients.createQueue("paged"));
    }
    history.awaitCount("paged", JobState.FAILED, 1);

    try (var stomp = new StompPyClient(server)) {
      stomp.subscribe("id:1", "destination:jms.queue.waybill.paged", "ack:client-individual");
      history.awaitCount("paged", JobState.RUNNING, 1);
      server.kill();
    }
    server.start();
    history = new HistoryClient(server);
    history.awaitCount("paged", JobState.WAITING, 99);
    receiveJobs("paged", 99);
    history.awaitCount("paged", JobState.SUCCEEDED, 299);
  }

  private static void createQueue(String name, Map<String, String> settings) {
    var queues = new RemoteEjbClient(server).getQueues();
    queues.put(name, Map.of("pull", "true"));
    queues.put(name, settings);
  }

  private static void receiveJobs(String queue, int jobCount) {
    try (JMSContext jms = JmsClients.connect(server)) {
      JMSConsumer consumer = jms.createConsumer(JmsClients.createQueue(queue));
      for (int i = 0; i < jobCount; i++) {
        assertThat(consumer.receive(20_000)).isNotNull();
      }
    }
  }

  private static Void sendStompFrame(StompConnection connection, String lengthHeader, byte[] body)
      throws Exception {
    connection.logIn(Server.USER, Server.PASSWORD);
    String headers = "SEND\nreceipt:1\ndestination:jms.queue.waybill.stomp-uploads\n";
    connection.writeText(headers + lengthHeader + "\n");
    connection.writeBytes(body, body.length);
    connection.writeText("\0");
    assertThat(connection.readFrame().getText()).startsWith("RECEIPT");
    return null;
  }

  private static void runConcurrently(List<Callable<Void>> tasks) throws Exception {
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Void> result : executor.invokeAll(tasks)) {
        result.get();
      }
    }
  }
}
