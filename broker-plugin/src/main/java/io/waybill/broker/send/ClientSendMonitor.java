package io.waybill.broker.send;

import io.waybill.broker.address.AddressIndex;
import io.waybill.broker.address.AddressValidator;
import io.waybill.broker.address.ConsumerAddressValidator;
import io.waybill.broker.address.CoreAddressInterceptor;
import io.waybill.broker.address.ReplyAddressRegistry;
import io.waybill.broker.address.StrayQueueScanner;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.security.BrokerAudit;
import io.waybill.broker.security.ReplyAddressAuthorizer;
import io.waybill.broker.stomp.StompAddressInterceptor;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.SendDiagnostics;
import io.waybill.wire.command.SendDiagnostics.StrayQueue;
import io.waybill.wire.event.AuditEvent;
import java.lang.System.Logger.Level;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** Assembles the address validation for JMS and STOMP clients, and the reporting of rejections. */
public final class ClientSendMonitor {
  private final ActiveMQServer server;
  private final AddressIndex index;
  private final ReplyAddressRegistry replyAddresses;
  private final AddressValidator validator;
  private final RejectedSendRecorder rejections = new RejectedSendRecorder(InstantSource.system());

  public ClientSendMonitor(ActiveMQServer server) {
    this.server = server;
    this.index = new AddressIndex(server);
    this.replyAddresses = new ReplyAddressRegistry(server);
    this.validator = new AddressValidator(server, index, replyAddresses);
  }

  public AddressIndex getAddressIndex() {
    return index;
  }

  public void addAddress(String address, boolean isReloaded) {
    index.addAddress(address);
    if (!isReloaded && Addresses.isJobAddress(address)) {
      new ConsumerAddressValidator(server, validator).disconnectConsumers(address);
    }
  }

  public ReplyAddressRegistry getReplyAddresses() {
    return replyAddresses;
  }

  public AddressValidator getValidator() {
    return validator;
  }

  /** Call before other interceptors are added, so that those see normalized addresses. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the broker's pool.
  public void start() {
    server.getPostOffice().getAddresses().forEach(address -> index.addAddress(address.toString()));
    replyAddresses.recordStartupId();
    var stomp = new StompAddressInterceptor(server, validator);
    var remoting = server.getRemotingService();
    remoting.addIncomingInterceptor(new CoreAddressInterceptor(server, validator));
    remoting.addIncomingInterceptor(new XaEndInterceptor(server));
    remoting.addIncomingInterceptor(stomp.new Incoming());
    remoting.addOutgoingInterceptor(stomp.new Outgoing());
    remoting.addOutgoingInterceptor(rejections);
    server.getScheduledPool().scheduleWithFixedDelay(this::auditRejections, 1, 1, TimeUnit.SECONDS);
  }

  /** For a send of a client, whether Waybill or the broker rejected it. */
  public void recordRejection(
      ServerSession session, @Nullable Transaction transaction, Message message, Exception cause) {
    if (transaction != null && transaction.getState() == Transaction.State.ROLLBACK_ONLY) {
      // The commit reports the error.
      XaEndInterceptor.recordRejection(transaction, cause);
    } else if (session.getRemotingConnection() instanceof CoreRemotingConnection) {
      String address = String.valueOf(message.getAddress());
      String login = SessionClassifier.getUserName(session);
      if (Addresses.isJobAddress(address)
          || validator.isOpenToWaybillUsers(address)
          || ReplyAddressAuthorizer.isWaybillUser(login)) {
        rejections.addRejection(login, address, cause);
      }
    }
  }

  public SendDiagnostics getDiagnostics() {
    List<StrayQueue> strayQueues =
        new StrayQueueScanner(server, index, validator, replyAddresses).findStrayQueues();
    return new SendDiagnostics(
        rejections.getTotalCount(),
        rejections.listRecentRejections(),
        strayQueues.stream().mapToLong(StrayQueue::messageCount).sum(),
        strayQueues.stream().limit(SendDiagnostics.MAX_LIST_SIZE).toList());
  }

  private void auditRejections() {
    for (AuditEvent event : rejections.collectAuditEvents()) {
      try {
        BrokerAudit.appendEvent(server, event);
      } catch (Exception e) {
        // A scheduled task that throws never runs again.
        System.getLogger(ClientSendMonitor.class.getName())
            .log(Level.WARNING, "Storing the audit entry " + event + " failed", e);
      }
    }
  }
}
