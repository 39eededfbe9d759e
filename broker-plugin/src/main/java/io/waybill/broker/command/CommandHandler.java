package io.waybill.broker.command;

import io.waybill.WaybillException;
import io.waybill.broker.queue.RedeliveryPolicy;
import io.waybill.broker.security.BrokerSecurityInstaller;
import io.waybill.broker.send.HoldFilter;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.BrokerCommand;
import java.util.Set;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;

/** Executes the application's {@link BrokerCommand}s. */
public final class CommandHandler {
  private static final int FIRST_STEP_CAPACITY = 32_768;

  private final FirstStepRegistry firstSteps = new FirstStepRegistry(FIRST_STEP_CAPACITY);
  private final ActiveMQServer server;
  private final BrokerSecurityInstaller securityInstaller;
  private final BrokerMetricsReporter metricsReporter;
  private final QueueCommands queueCommands;

  public CommandHandler(
      ActiveMQServer server, HoldFilter holdFilter, BrokerMetricsReporter metricsReporter) {
    this.metricsReporter = metricsReporter;
    this.queueCommands = new QueueCommands(server, holdFilter);
    this.server = server;
    this.securityInstaller = new BrokerSecurityInstaller(server);
  }

  public void onBrokerActivated() {
    firstSteps.activate(server.getStorageManager().generateID());
  }

  public void executeCommand(BrokerCommand command, @Nullable Transaction transaction)
      throws Exception {
    switch (command) {
      case BrokerCommand.Acknowledge acknowledge -> acknowledgeMessages(acknowledge, transaction);
      case BrokerCommand.Release release -> releaseMessages(release);
      case BrokerCommand.Recall recall -> queueCommands.recallJobs(recall);
      case BrokerCommand.RunNow runNow -> queueCommands.makeJobDue(runNow);
      case BrokerCommand.DeclareQueue declare -> queueCommands.declareQueue(declare);
      case BrokerCommand.ResolveUniqueKeys request -> queueCommands.resolveUniqueKeys(request);
      case BrokerCommand.DescribeWait request -> queueCommands.describeWait(request);
      case BrokerCommand.ClaimFirstStep claim ->
          firstSteps.claimFirstStep(claim.jobId(), claim.sequence());
      case BrokerCommand.VerifyConsumer(String session) -> verifyConsumer(session, transaction);
      case BrokerCommand.EmptyQueue request -> queueCommands.emptyQueue(request);
      case BrokerCommand.DropQueue(String queue) -> queueCommands.dropQueue(queue);
      case BrokerCommand.DeclareTopic(String topic) -> declareTopic(topic);
      case BrokerCommand.DropTopic(String topic) -> dropTopic(topic);
      case BrokerCommand.Report(String replyTo) -> metricsReporter.sendReport(replyTo);
      case BrokerCommand.ListClients(String replyTo) ->
          ClientConnectionReporter.sendReport(server, replyTo);
      case BrokerCommand.ApplyAccountSnapshot(byte[] encodedSnapshot) ->
          securityInstaller.applySnapshot(encodedSnapshot);
    }
  }

  private void acknowledgeMessages(
      BrokerCommand.Acknowledge acknowledge, @Nullable Transaction transaction) throws Exception {
    ServerConsumer consumer = getConsumer(acknowledge.session());
    for (long messageId : acknowledge.messageIds()) {
      consumer.individualAcknowledge(transaction, messageId);
    }
  }

  private void verifyConsumer(String sessionName, @Nullable Transaction transaction) {
    getConsumer(sessionName);
    if (transaction != null && transaction.getXid() != null) {
      // A remote node prepares in a later call, and may stall before it.
      transaction.addOperation(
          new TransactionOperationAbstract() {
            @Override
            public void beforePrepare(Transaction preparing) {
              getConsumer(sessionName);
            }
          });
    }
  }

  private void declareTopic(String topic) throws Exception {
    server.addAddressInfo(
        new AddressInfo(SimpleString.of(Addresses.ofTopic(topic)), RoutingType.MULTICAST));
  }

  private void dropTopic(String topic) throws Exception {
    SimpleString address = SimpleString.of(Addresses.ofTopic(topic));
    if (server.getAddressInfo(address) != null) {
      server.removeAddressInfo(address, null, true);
    }
  }

  private ServerConsumer getConsumer(String sessionName) {
    ServerSession session = server.getSessionByID(sessionName);
    Set<ServerConsumer> consumers = session == null ? Set.of() : session.getServerConsumers();
    if (consumers.isEmpty()) {
      throw WaybillException.conflict(
          "The consumer of session %s has closed, so the broker has requeued its jobs",
          sessionName);
    }
    return consumers.iterator().next();
  }

  // The broker returns a closing consumer's messages in the same way: in order, and without
  // counting a delivery.
  private void releaseMessages(BrokerCommand.Release release) throws Exception {
    ServerConsumer consumer = getConsumer(release.session());
    consumer.receiveCredits(0);
    var rollbackTransaction = new TransactionImpl(server.getStorageManager());
    for (long messageId : release.messageIds()) {
      MessageReference reference = consumer.removeReferenceByID(messageId);
      if (reference != null) {
        RedeliveryPolicy.markUnstarted(reference);
        consumer.metricsAcknowledge(reference, null);
        consumer.getQueue().cancel(rollbackTransaction, reference, true);
      }
    }
    rollbackTransaction.rollback();
  }
}
