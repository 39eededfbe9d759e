package io.waybill.messaging;

import static io.waybill.messaging.AbstractMessagingTest.TIMEOUT;
import static io.waybill.messaging.AbstractMessagingTest.getAddress;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Received;
import io.waybill.Waybill;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.internal.text.Durations;
import io.waybill.testbed.Server;
import io.waybill.testbed.StompConnection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSConstants;

/** Sends to queues, and consumes from one queue, over one protocol. */
interface QueueClient extends AutoCloseable {
  enum Protocol {
    FACADE,
    HTTP,
    JMS,
    STOMP;

    QueueClient connect(Server server) throws IOException {
      return switch (this) {
        case FACADE -> new FacadeClient(new RemoteEjbClient(server).getWaybill());
        case HTTP -> new HttpClient(new RestClient(server));
        case JMS -> new JmsClient(server);
        case STOMP -> new StompClient(server);
      };
    }
  }

  interface Acknowledgement {
    void send() throws IOException, JMSException;
  }

  record Delivery(String body, Acknowledgement acknowledgement) {
    /** Completes the job, and returns its body. */
    String complete() throws IOException, JMSException {
      acknowledgement.send();
      return body;
    }
  }

  /** {@code options} has the names of the HTTP API. Throws with the reason for a rejection. */
  void send(String queue, String body, Map<String, String> options) throws IOException;

  Delivery take(String queue) throws IOException, JMSException;

  @Override
  default void close() throws IOException {}

  record FacadeClient(Waybill waybill) implements QueueClient {
    @Override
    public void send(String queue, String body, Map<String, String> options) {
      Job job = Job.of(queue, "", body);
      for (var option : options.entrySet()) {
        String value = option.getValue();
        job =
            switch (option.getKey()) {
              case "fairnessKey" -> job.withFairnessKey(value);
              case "uniqueKey" -> job.withUniqueKey(value);
              case "debounce" -> job.withDebounce(Durations.parse(value));
              case "delay" -> job.withDelay(Durations.parse(value));
              case "after" -> job.after(JobId.parse(value));
              default -> job.withProperty(option.getKey(), value);
            };
      }
      waybill.send(job);
    }

    @Override
    public Delivery take(String queue) {
      Received job = waybill.receive(queue, TIMEOUT).orElseThrow();
      return new Delivery(job.body().text(), () -> waybill.complete(job.lease(), "done"));
    }
  }

  record HttpClient(RestClient rest) implements QueueClient {
    @Override
    public void send(String queue, String body, Map<String, String> options) {
      String query =
          options.entrySet().stream()
              .map(option ->
                  (option.getKey().equals("idempotencyKey") ? "&property=" : "&")
                      + option.getKey()
                      + "="
                      + URLEncoder.encode(option.getValue(), UTF_8))
              .collect(joining());
      rest.post("/queues/" + queue + "/jobs?text=true" + query, body).assertSuccess();
    }

    @Override
    public Delivery take(String queue) {
      JsonObject job = rest.post("/queues/" + queue + "/take?wait=20s").assertSuccess().getJson();
      return new Delivery(
          job.getJsonObject("body").getString("text"),
          () -> rest.post("/leases/" + job.getString("lease") + "/complete").assertSuccess());
    }
  }

  final class JmsClient implements QueueClient {
    private final JMSContext context;
    private JMSConsumer consumer;

    JmsClient(Server server) {
      context = JmsClients.connect(server, ActiveMQJMSConstants.INDIVIDUAL_ACKNOWLEDGE);
    }

    @Override
    public void send(String queue, String body, Map<String, String> options) {
      JMSProducer producer = context.createProducer();
      options.forEach((name, value) -> {
        if (name.equals("delay")) {
          producer.setDeliveryDelay(Durations.parse(value).toMillis());
        } else {
          producer.setProperty(name.equals("after") ? "afterJob" : name, value);
        }
      });
      producer.send(JmsClients.createQueue(queue), body);
    }

    @Override
    public Delivery take(String queue) throws JMSException {
      if (consumer == null) {
        consumer = context.createConsumer(JmsClients.createQueue(queue));
      }
      Message message = Objects.requireNonNull(consumer.receive(TIMEOUT.toMillis()), "No delivery");
      return new Delivery(message.getBody(String.class), message::acknowledge);
    }

    @Override
    public void close() {
      context.close();
    }
  }

  /** Spells headers with hyphens. Deliveries have their own connection, apart from receipts. */
  final class StompClient implements QueueClient {
    private final Server server;
    private final StompConnection producer;
    private StompConnection consumer;

    StompClient(Server server) throws IOException {
      this.server = server;
      producer = openConnection();
    }

    private StompConnection openConnection() throws IOException {
      StompConnection connection = StompConnection.open(server.getBrokerPort(), TIMEOUT);
      connection.logIn(Server.USER, Server.PASSWORD);
      return connection;
    }

    @Override
    public void send(String queue, String body, Map<String, String> options) throws IOException {
      var headers = new StringBuilder();
      options.forEach((name, value) -> {
        String header = name.equals("after") ? "after-job" : name.replaceAll("[A-Z]", "-$0");
        headers.append(header.toLowerCase(Locale.ROOT)).append(':').append(value).append('\n');
      });
      StompConnection.Frame response =
          producer.exchangeFrames(
              "SEND\ndestination:%s\nreceipt:1\n%s\n%s"
                  .formatted(getAddress(queue), headers, body));
      if (!response.getCommand().equals("RECEIPT")) {
        throw new IOException(response.getText());
      }
    }

    @Override
    public Delivery take(String queue) throws IOException {
      if (consumer == null) {
        consumer = openConnection();
        consumer.writeFrame(
            "SUBSCRIBE\nid:1\nack:client-individual\ndestination:" + getAddress(queue) + "\n\n");
      }
      StompConnection.Frame message = consumer.readFrame("MESSAGE");
      return new Delivery(
          message.body(),
          () -> consumer.writeFrame("ACK\nid:" + message.getHeader("ack") + "\n\n"));
    }

    @Override
    public void close() throws IOException {
      producer.close();
      if (consumer != null) {
        consumer.close();
      }
    }
  }
}
