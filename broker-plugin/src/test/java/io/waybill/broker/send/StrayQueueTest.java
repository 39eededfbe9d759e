package io.waybill.broker.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.broker.security.ReplyAddressAuthorizer;
import io.waybill.wire.command.SendDiagnostics.StrayQueue;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.utils.AutoCreateUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a journal with the queues that a broker without address validation auto-creates. */
class StrayQueueTest {
  private static final List<String> STRAY_NAMES =
      List.of("jms.queue.jms.queue.waybill.missing", "jms.tempqueue.waybill.missing", "ordrs");

  @Test
  void storedStrayMessagesAreReportedAndCanBeConsumed(@TempDir Path directory) throws Exception {
    ActiveMQServer server = startBroker(directory);
    try {
      for (String name : STRAY_NAMES) {
        storeMessage(server, name, null);
      }
      storeMessage(server, "shop.replies", "request-1");
      server.stop();
      server = startBroker(directory);
      var monitor = new ClientSendMonitor(server);
      monitor.start();

      assertThat(monitor.getDiagnostics().strayQueues())
          .containsExactlyInAnyOrderElementsOf(
              STRAY_NAMES.stream().map(name -> new StrayQueue(name, 1)).toList());
      try (var locator = ActiveMQClient.createServerLocator("vm://0");
          var factory = locator.createSessionFactory();
          var session = factory.createSession(false, false)) {
        session.start();
        for (String name : STRAY_NAMES) {
          var qualifiedName = SimpleString.of(name + "::" + name);
          // The same requests as the JMS client's createQueue and createConsumer.
          assertThat(session.queueQuery(qualifiedName).isExists()).isTrue();
          AutoCreateUtil.autoCreateQueue(session, qualifiedName, null);
          assertThat(session.createConsumer(qualifiedName).receive(20_000).getAddress())
              .isEqualTo(name);
        }
      }
    } finally {
      server.stop();
    }
  }

  private static ActiveMQServer startBroker(Path directory) throws Exception {
    var configuration = new ConfigurationImpl();
    configuration.setBrokerInstance(directory.toFile());
    configuration
        .setSecurityEnabled(false)
        .setJMXManagementEnabled(false)
        .setJournalType(JournalType.NIO)
        .setJournalFileSize(1 << 20)
        .setMaxDiskUsage(-1)
        .addAcceptorConfiguration("in-vm", "vm://0")
        .putSecurityRoles(
            "#",
            Set.of(
                new Role(
                    ReplyAddressAuthorizer.ROLE,
                    true,
                    true,
                    true,
                    true,
                    true,
                    true,
                    false,
                    true,
                    true,
                    true,
                    false,
                    false)));
    ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
    server.start();
    return server;
  }

  private static void storeMessage(ActiveMQServer server, String name, String correlationId)
      throws Exception {
    server.createQueue(
        QueueConfiguration.of(name).setRoutingType(RoutingType.ANYCAST).setAutoCreated(true));
    var message = new CoreMessage(server.getStorageManager().generateID(), 256);
    message.setDurable(true).setAddress(name).setCorrelationID(correlationId);
    server.getPostOffice().route(message, false);
  }
}
