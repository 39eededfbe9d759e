package io.waybill.broker.security;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.SubmitterIds;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.AuditEvent;
import io.waybill.wire.message.InternalProperties;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.impl.SecurityStoreImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.utils.CompositeAddress;

/**
 * Enforces the rights of external consumers for as long as they are open. The broker checks them
 * only at creation.
 */
public final class ConsumerAuthorizationMonitor {
  private static final String USER_ATTACHMENT = "waybill.user";
  private static final String REPLY_READER_ATTACHMENT = "waybill.replyReader";
  private static final long CHECK_INTERVAL_MILLIS = 500;

  private final ActiveMQServer server;
  private final BrokerAuthorizer authorizer;
  private AccountSnapshot checkedSnapshot = AccountSnapshot.getCurrent();

  public ConsumerAuthorizationMonitor(ActiveMQServer server) {
    this.server = server;
    this.authorizer = new BrokerAuthorizer(server);
  }

  /** Call for an external client's consumer, before it has any credit. */
  public void onConsumerOpened(ServerConsumer consumer, String userName) throws Exception {
    Queue queue = consumer.getQueue();
    String address = queue.getAddress().toString();
    boolean isUser = ReplyAddressAuthorizer.isWaybillUser(userName);
    if (!Addresses.isJobAddress(address)
        && (isUser
            || ReplyAddressAuthorizer.isWaybillUser(ReplyAddressAuthorizer.getCreator(queue)))) {
      consumer.addAttachment(REPLY_READER_ATTACHMENT, userName);
    }
    if (!isUser) {
      return;
    }
    consumer.addAttachment(USER_ATTACHMENT, userName);
    // The broker's decision may have come from its cache, and a reply address can change owner.
    if (!isAllowed(consumer, userName)) {
      consumer.close(false);
      throw createAccessDeniedError(consumer, userName);
    } else if (consumer.isBrowseOnly() && Addresses.isJobAddress(address)) {
      recordBrowsing(userName, Addresses.toQueueName(address, queue.getName().toString()));
    }
  }

  /**
   * Whether the consumer may receive the message: a reply is delivered only to its job's submitter.
   */
  public static boolean mayReceive(ServerConsumer consumer, MessageReference reference) {
    if (!(consumer.getAttachment(REPLY_READER_ATTACHMENT) instanceof String userName)) {
      return true;
    }
    String owner = reference.getMessage().getStringProperty(InternalProperties.REPLY_FOR);
    return owner == null || owner.equals(SubmitterIds.getCurrentId(userName));
  }

  /**
   * Starts a periodic check that, within a second, disconnects the consumers that an account change
   * no longer allows.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the broker's pool.
  public void startMonitoring() {
    server
        .getScheduledPool()
        .scheduleWithFixedDelay(
            this::recheckAllSessions,
            CHECK_INTERVAL_MILLIS,
            CHECK_INTERVAL_MILLIS,
            TimeUnit.MILLISECONDS);
  }

  @SuppressWarnings("ReferenceEquality") // Each change creates a new snapshot.
  private void recheckAllSessions() {
    AccountSnapshot snapshot = AccountSnapshot.getCurrent();
    if (snapshot == checkedSnapshot) {
      return;
    }
    try {
      ((SecurityStoreImpl) server.getSecurityStore()).invalidateAuthorizationCache();
      server.getSessions().forEach(this::recheckSession);
      checkedSnapshot = snapshot;
    } catch (RuntimeException e) {
      // A scheduled task that throws never runs again.
      System.getLogger(ConsumerAuthorizationMonitor.class.getName())
          .log(
              Level.WARNING,
              "Reauthorizing consumers for account snapshot %d failed; retrying in %d ms"
                  .formatted(snapshot.getVersion(), CHECK_INTERVAL_MILLIS),
              e);
    }
  }

  private void recheckSession(ServerSession session) {
    for (ServerConsumer consumer : session.getServerConsumers()) {
      if (consumer.getAttachment(USER_ATTACHMENT) instanceof String userName
          && !isAllowed(consumer, userName)) {
        // A client is notified of a failed connection, but not of a consumer that the server
        // closed.
        session.getRemotingConnection().fail(createAccessDeniedError(consumer, userName));
        return;
      }
    }
  }

  private boolean isAllowed(ServerConsumer consumer, String userName) {
    Queue queue = consumer.getQueue();
    return authorizer.isAllowed(
        userName,
        consumer.isBrowseOnly() ? CheckType.BROWSE : CheckType.CONSUME,
        CompositeAddress.toFullyQualified(queue.getAddress(), queue.getName()).toString(),
        () -> true);
  }

  private static ActiveMQSecurityException createAccessDeniedError(
      ServerConsumer consumer, String userName) {
    return new ActiveMQSecurityException(
        userName + " does not have permission to read " + consumer.getQueue().getName());
  }

  private void recordBrowsing(String userName, String queue) throws Exception {
    BrokerAudit.appendEvent(server, AuditEvent.create(userName, "browse-queue", queue, ""));
  }
}
