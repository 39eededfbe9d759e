package io.waybill.bench.client;

import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.bench.load.ProtocolClient;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** The stock Artemis client on its defaults, with a connection for each thread. */
public record JmsClient(ConnectionFactory factory) implements ProtocolClient {
  /** The address prefix of a queue. */
  public static final String QUEUE_PREFIX = "jms.queue.waybill.";

  /** The address prefix of a topic. */
  public static final String TOPIC_PREFIX = "jms.topic.waybill.";

  @Override
  public void send(String queue, int jobCount, int jobsPerCommit, int bodyBytes) throws Exception {
    send(context -> context.createQueue(QUEUE_PREFIX + queue), jobCount, jobsPerCommit, bodyBytes);
  }

  @Override
  public void publish(String topic, int messageCount, int bodyBytes) throws Exception {
    send(context -> context.createTopic(TOPIC_PREFIX + topic), messageCount, 1, bodyBytes);
  }

  private void send(
      Function<JMSContext, Destination> destinationFactory,
      int jobCount,
      int jobsPerCommit,
      int bodyBytes)
      throws Exception {
    String body = Payloads.generateText(bodyBytes);
    ClientThreads.runWithPermits(
        jobCount / jobsPerCommit,
        tryAcquire -> {
          // A durable send outside a transaction blocks until the broker has stored it.
          try (JMSContext context =
              factory.createContext(
                  jobsPerCommit == 1
                      ? JMSContext.AUTO_ACKNOWLEDGE
                      : JMSContext.SESSION_TRANSACTED)) {
            Destination destination = destinationFactory.apply(context);
            JMSProducer producer = context.createProducer().setProperty("action", "work");
            while (tryAcquire.getAsBoolean()) {
              for (int i = 0; i < jobsPerCommit; i++) {
                producer.send(destination, body);
              }
              if (context.getTransacted()) {
                context.commit();
              }
            }
          }
        });
  }

  @Override
  public void request(String queue, int jobCount, int bodyBytes) throws Exception {
    String body = Payloads.generateText(bodyBytes);
    ClientThreads.runWithPermits(
        jobCount,
        tryAcquire -> {
          try (JMSContext context = factory.createContext()) {
            Queue destination = context.createQueue(QUEUE_PREFIX + queue);
            TemporaryQueue address = context.createTemporaryQueue();
            JMSConsumer replies = context.createConsumer(address);
            JMSProducer producer =
                context.createProducer().setProperty("action", "answer").setJMSReplyTo(address);
            while (tryAcquire.getAsBoolean()) {
              producer.send(destination, body);
              Payloads.assertLength(
                  bodyBytes,
                  replies.receiveBody(String.class, ProgressMonitor.STALL_TIMEOUT.toMillis()));
            }
          }
        });
  }

  @Override
  public void pull(String queue, int jobCount, int bodyBytes) throws Exception {
    var receivedCount = new LongAdder();
    List<JMSContext> contexts = new ArrayList<>();
    try {
      for (int i = 0; i < ClientThreads.COUNT; i++) {
        JMSContext context = factory.createContext();
        contexts.add(context);
        context
            .createConsumer(context.createQueue(QUEUE_PREFIX + queue))
            .setMessageListener(message -> {
              Payloads.assertLength(bodyBytes, Payloads.readText(message));
              receivedCount.increment();
            });
      }
      ProgressMonitor.awaitCount("received jobs", jobCount, receivedCount::sum);
    } finally {
      contexts.forEach(JMSContext::close);
    }
  }
}
