package io.waybill.backlog;

import static io.waybill.backlog.AbstractBacklogFixture.TIMEOUT;

import io.waybill.harness.JmsClients;
import io.waybill.harness.RestClient;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Consumes one text job at a time from a queue or subscription, over one protocol. */
interface PullClient extends AutoCloseable {
  enum Protocol {
    HTTP,
    JMS,
    STOMP;

    /** An empty {@code selector} matches every job. */
    PullClient connect(Server server, String queue, String selector) throws IOException {
      return switch (this) {
        case HTTP -> new HttpClient(new RestClient(server), queue, selector);
        case JMS -> new JmsClient(server, queue, selector);
        case STOMP -> new StompClient(server, queue, selector);
      };
    }
  }

  /** Waits for the next job, and returns its body. */
  String takeJob() throws IOException, JMSException;

  void completeJob() throws IOException;

  void failJob() throws IOException;

  @Override
  default void close() throws IOException {}

  private static String getAddress(String queue) {
    int topicIndex = queue.indexOf('@') + 1;
    return topicIndex == 0
        ? "jms.queue.waybill." + queue
        : "jms.topic.waybill." + queue.substring(topicIndex) + "::" + queue;
  }

  final class HttpClient implements PullClient {
    private final RestClient rest;
    private final String takePath;
    private String lease;

    HttpClient(RestClient rest, String queue, String selector) {
      this.rest = rest;
      takePath =
          "/queues/%s/take?wait=30s&selector=%s"
              .formatted(queue, URLEncoder.encode(selector, StandardCharsets.UTF_8));
    }

    @Override
    public String takeJob() {
      JsonObject job = rest.post(takePath).assertSuccess().getJson();
      lease = job.getString("lease");
      return job.getJsonObject("body").getString("text");
    }

    @Override
    public void completeJob() {
      rest.post("/leases/" + lease + "/complete").assertSuccess();
    }

    @Override
    public void failJob() {
      rest.post("/leases/" + lease + "/fail", "Failed by the test").assertSuccess();
    }
  }

  final class JmsClient implements PullClient {
    private final JMSContext context;
    private final JMSConsumer consumer;

    JmsClient(Server server, String queue, String selector) {
      context = JmsClients.connect(server, JMSContext.SESSION_TRANSACTED);
      consumer = context.createConsumer(context.createQueue(getAddress(queue)), selector);
    }

    @Override
    public String takeJob() throws JMSException {
      Message message = consumer.receive(TIMEOUT.toMillis());
      return Objects.requireNonNull(message, "No delivery within " + TIMEOUT).getBody(String.class);
    }

    @Override
    public void completeJob() {
      context.commit();
    }

    @Override
    public void failJob() {
      context.rollback();
    }

    @Override
    public void close() {
      context.close();
    }
  }

  final class StompClient implements PullClient {
    private final StompConnection connection;
    private String ackId;

    StompClient(Server server, String queue, String selector) throws IOException {
      connection = StompConnection.open(server.getBrokerPort(), TIMEOUT);
      connection.logIn(Server.USER, Server.PASSWORD);
      connection.writeFrame(
          "SUBSCRIBE\nid:1\nack:client-individual\ndestination:%s\n%s\n"
              .formatted(
                  getAddress(queue), selector.isEmpty() ? "" : "selector:" + selector + "\n"));
    }

    @Override
    public String takeJob() throws IOException {
      StompConnection.Frame message = connection.readFrame("MESSAGE");
      ackId = message.getHeader("ack");
      return message.body();
    }

    @Override
    public void completeJob() throws IOException {
      connection.writeFrame("ACK\nid:" + ackId + "\n\n");
    }

    @Override
    public void failJob() throws IOException {
      connection.writeFrame("NACK\nid:" + ackId + "\n\n");
    }

    @Override
    public void close() throws IOException {
      connection.close();
    }
  }
}
