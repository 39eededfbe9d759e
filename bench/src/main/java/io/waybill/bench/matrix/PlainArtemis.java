package io.waybill.bench.matrix;

import io.waybill.bench.client.JmsClient;
import io.waybill.bench.client.ServerEndpoints;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.testbed.Directories;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;

/**
 * The same Artemis with the same journal settings, but no plugin, logins or history, in this JVM.
 */
final class PlainArtemis implements SystemUnderTest, AutoCloseable {
  private static final int WORKER_COUNT = 8;

  private final Path directory = Directories.createTemporary("plain artemis ");
  private final ActiveMQConnectionFactory inVmFactory = new ActiveMQConnectionFactory("vm://0");
  private final List<JMSContext> workers = new ArrayList<>();
  private final LongAdder processedCount = new LongAdder();
  private final ActiveMQServer server;
  private final ServerEndpoints endpoints;
  private int nameCounter;

  PlainArtemis(int port) throws Exception {
    URI address = URI.create("tcp://127.0.0.1:" + port);
    endpoints = new ServerEndpoints(address, address, "bench", "bench");
    var configuration = new ConfigurationImpl();
    configuration.setBrokerInstance(directory.toFile());
    configuration
        .setSecurityEnabled(false)
        .setJMXManagementEnabled(false)
        .setJournalType(JournalType.NIO)
        .setJournalBufferTimeout_NIO(60_000)
        .setJournalPoolFiles(100)
        .addAcceptorConfiguration("in-process", "vm://0")
        .addAcceptorConfiguration("tcp", address + "?protocols=CORE,STOMP");
    server = ActiveMQServers.newActiveMQServer(configuration, true);
    server.start();
  }

  ServerEndpoints getEndpoints() {
    return endpoints;
  }

  JmsClient createInVmClient() {
    return new JmsClient(inVmFactory);
  }

  @Override
  public String createWorkerQueue() throws Exception {
    String queue = createQueue();
    startWorkers(JmsClient.QUEUE_PREFIX + queue);
    return queue;
  }

  @Override
  public String createTopic() throws Exception {
    String topic = "topic-" + ++nameCounter;
    String queue = JmsClient.QUEUE_PREFIX + SystemUnderTest.getSubscriptionName(topic);
    server.createQueue(
        QueueConfiguration.of(queue)
            .setAddress(JmsClient.TOPIC_PREFIX + topic)
            .setRoutingType(RoutingType.MULTICAST));
    startWorkers(JmsClient.TOPIC_PREFIX + topic + "::" + queue);
    return topic;
  }

  @Override
  public String createFilledQueue(int jobCount, int bodyBytes) throws Exception {
    String queue = createQueue();
    createInVmClient().send(queue, jobCount, 2, bodyBytes);
    return queue;
  }

  private String createQueue() throws Exception {
    String queue = "queue-" + ++nameCounter;
    server.createQueue(
        QueueConfiguration.of(JmsClient.QUEUE_PREFIX + queue).setRoutingType(RoutingType.ANYCAST));
    return queue;
  }

  private void startWorkers(String address) {
    stopWorkers();
    for (int i = 0; i < WORKER_COUNT; i++) {
      JMSContext context = inVmFactory.createContext();
      workers.add(context);

      context
          .createConsumer(
              address.contains("::") ? context.createTopic(address) : context.createQueue(address))
          .setMessageListener(message -> processMessage(message, context));
    }
  }

  private void processMessage(Message message, JMSContext context) {
    String body = Payloads.readText(message);
    try {
      if (message.getJMSReplyTo() instanceof ActiveMQDestination replyTo) {
        // A STOMP reply address does not state that it is a queue.
        context
            .createProducer()
            .send(replyTo.isQueue() ? replyTo : context.createQueue(replyTo.getAddress()), body);
      }
    } catch (JMSException e) {
      throw new IllegalStateException(e);
    }
    processedCount.increment();
  }

  private void stopWorkers() {
    workers.forEach(JMSContext::close);
    workers.clear();
    processedCount.reset();
  }

  @Override
  public void awaitProcessed(String queue, int jobCount) throws Exception {
    ProgressMonitor.awaitCount("processed messages", jobCount, processedCount::sum);
    awaitSucceeded(queue, jobCount);
  }

  @Override
  public void awaitSucceeded(String queue, int jobCount) throws Exception {
    ProgressMonitor.awaitCount(
        "acknowledged messages",
        jobCount,
        server.locateQueue(JmsClient.QUEUE_PREFIX + queue)::getMessagesAcknowledged);
  }

  @Override
  public void close() {
    stopWorkers();
    inVmFactory.close();
    try {
      server.stop();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    } finally {
      Directories.deleteRecursively(directory);
    }
  }
}
