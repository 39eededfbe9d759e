package io.waybill.broker;

import io.waybill.WaybillException;
import io.waybill.broker.address.ReplyQueues;
import io.waybill.broker.artemis.HookRunner;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.delivery.ConsumerSelectorValidator;
import io.waybill.broker.delivery.StompSubscriptionTracker;
import io.waybill.broker.queue.JobQueue;
import io.waybill.broker.security.ConsumerAuthorizationMonitor;
import io.waybill.broker.security.ReplyAddressAuthorizer;
import io.waybill.broker.send.PagedCommitOrder;
import io.waybill.broker.transport.FrameLimits;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.BrokerErrorCodec;
import io.waybill.wire.command.BrokerCommandCodec;
import io.waybill.wire.message.InternalProperties;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.RoutingStatus;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerPlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.apache.activemq.artemis.core.version.Version;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/** Dispatches the broker's plugin hooks to the plugin's components. */
public final class CapturePlugin implements ActiveMQServerPlugin {
  private static final int MIN_MINOR_VERSION = 44;

  /** Makes a non-transacted send atomic with its ledger event. */
  private static final class ImplicitTransaction extends TransactionImpl {
    ImplicitTransaction(ActiveMQServer server) {
      super(server.getStorageManager());
    }
  }

  private final FrameLimits frameLimits = new FrameLimits();
  private final PagedCommitOrder pagedCommitOrder = new PagedCommitOrder();
  private @Nullable PluginComponents components;

  @Override
  public void registered(ActiveMQServer server) {
    checkVersion(server.getVersion());
    SessionClassifier.configureNodeLogin(server.getConfiguration());
    components = PluginComponents.install(server);
  }

  // An older broker lacks methods that the hooks call, and would only log each failure.
  private static void checkVersion(Version artemisVersion) {
    if (artemisVersion.getMajorVersion() == 2
        && artemisVersion.getMinorVersion() < MIN_MINOR_VERSION) {
      throw new IllegalStateException(
          "Waybill needs Artemis 2.%d or newer, and this is %s"
              .formatted(MIN_MINOR_VERSION, artemisVersion.getFullVersion()));
    }
  }

  @Override
  public void afterCreateConnection(RemotingConnection connection) {
    frameLimits.addHandlers(connection);
    getComponents().stompSubscriptions().addFailureListener(connection);
  }

  private PluginComponents getComponents() {
    return Objects.requireNonNull(components);
  }

  @Override
  public void beforeSessionMetadataAdded(ServerSession session, String key, String data)
      throws ActiveMQException {
    if (key.equals(InternalProperties.TRUSTED_SESSION)) {
      runHook(null, () -> SessionClassifier.checkMayBeTrusted(session));
    }
  }

  @Override
  public void beforeSend(
      ServerSession session,
      @Nullable Transaction transaction,
      Message message,
      boolean direct,
      boolean noAutoCreateQueue)
      throws ActiveMQException {
    if (message.containsProperty(InternalProperties.AWAITED)
        && SessionClassifier.isTrusted(session)) {
      runHook(null, () -> ReplyQueues.recreateQueue(getComponents().server(), message));
    }
  }

  // This hook runs after the security check, and has the queues that the message is routed to.
  @Override
  public void beforeMessageRoute(
      Message message, RoutingContext context, boolean direct, boolean rejectDuplicates)
      throws ActiveMQException {
    ServerSession session = context.getServerSession();
    String address = message.getAddress();
    if (session == null) {
      if (Addresses.RETURNS.equals(address)) {
        getComponents().returnRouter().setReturnReason(message);
      }
    } else if (Addresses.isJobAddress(address)) {
      interceptSend(session, message, context);
      getComponents().sendThrottle().recordSend(session, address);
    } else if (address.startsWith(Addresses.REPLY_PREFIX)) {
      ReplyQueues.setReplySender(session, message);
    } else if (address.startsWith(Addresses.INTERNAL_PREFIX)) {
      runHook(context.getTransaction(), () -> handleInternalSend(session, message, context));
    } else if (!SessionClassifier.isTrusted(session)) {
      runHook(
          context.getTransaction(),
          () -> getComponents().sendMonitor().getValidator().validateReply(session, message));
    }
  }

  @Override
  public void onSendException(
      ServerSession session,
      @Nullable Transaction transaction,
      Message message,
      boolean direct,
      boolean noAutoCreateQueue,
      Exception cause)
      throws ActiveMQException {
    if (!SessionClassifier.isTrusted(session)) {
      getComponents()
          .stompErrorInterceptor()
          .recordRejection(session.getRemotingConnection(), cause);
      getComponents().sendMonitor().recordRejection(session, transaction, message, cause);
    }
    if (message instanceof LargeServerMessage largeMessage && message.getRefCount() == 0) {
      runHook(null, largeMessage::deleteFile);
    }
  }

  @Override
  public void afterAddAddress(AddressInfo address, boolean reload) {
    getComponents().sendMonitor().addAddress(address.getName().toString(), reload);
  }

  @Override
  public void afterRemoveAddress(SimpleString address, AddressInfo removed) {
    getComponents().sendMonitor().getAddressIndex().removeAddress(address.toString());
  }

  private void interceptSend(ServerSession session, Message message, RoutingContext context)
      throws ActiveMQException {
    if (context.getTransaction() == null) {
      context.setTransaction(new ImplicitTransaction(getComponents().server()));
    }
    try {
      runHook(
          context.getTransaction(),
          () -> getComponents().sendInterceptor().interceptSend(session, message, context));
    } catch (ActiveMQException rejection) {
      onMessageRouteException(message, context, false, false, rejection);
      throw rejection;
    }
  }

  private void handleInternalSend(ServerSession session, Message message, RoutingContext context)
      throws Exception {
    if (!SessionClassifier.isTrusted(session)) {
      throw WaybillException.invalid(
          "%s is an internal address. Send jobs to %sNAME",
          message.getAddress(), Addresses.QUEUE_PREFIX);
    }
    if (Addresses.THROTTLE.equals(message.getAddress())) {
      getComponents().sendThrottle().applyIntervals(message);
    } else if (message.containsProperty(InternalProperties.FLUSH)) {
      getComponents().queueFactory().flushUniqueSends();
    } else if (Addresses.CONTROL.equals(message.getAddress())) {
      getComponents()
          .commandHandler()
          .executeCommand(
              BrokerCommandCodec.decodeCommand(BodyCodec.readBody(message.toCore()).bytes()),
              context.getTransaction());
    }
  }

  @Override
  public void afterMessageRoute(
      Message message,
      RoutingContext context,
      boolean direct,
      boolean rejectDuplicates,
      RoutingStatus result)
      throws ActiveMQException {
    if (context.getServerSession() != null
        && context.getTransaction() instanceof ImplicitTransaction implicitTransaction) {
      context.setTransaction(null);
      runHook(null, implicitTransaction::commit);
    } else {
      pagedCommitOrder.onMessageRouted(message, context.getTransaction());
    }
  }

  @Override
  public void onMessageRouteException(
      Message message,
      RoutingContext context,
      boolean direct,
      boolean rejectDuplicates,
      Exception cause)
      throws ActiveMQException {
    if (context.getServerSession() != null
        && context.getTransaction() instanceof ImplicitTransaction implicitTransaction) {
      context.setTransaction(null);
      runHook(null, implicitTransaction::rollback);
    }
  }

  @Override
  public void afterCreateConsumer(ServerConsumer consumer) throws ActiveMQException {
    ServerSession session = getComponents().server().getSessionByID(consumer.getSessionID());
    if (session != null && !SessionClassifier.isTrusted(session)) {
      runHook(null, () -> ConsumerSelectorValidator.validateConsumer(consumer, session));
    }
    if (session != null && !SessionClassifier.isInternal(session)) {
      runHook(
          null,
          () ->
              getComponents()
                  .authorizationMonitor()
                  .onConsumerOpened(consumer, SessionClassifier.getUserName(session)));
    }
    runHook(null, () -> getComponents().consumerTracker().onConsumerOpened(consumer));
    if (session != null && consumer.getQueue() instanceof JobQueue queue) {
      runHook(
          null,
          () ->
              getComponents()
                  .consumerRegistrar()
                  .registerConsumer(
                      queue, consumer, session, StompSubscriptionTracker.findSelector(consumer)));
    }
  }

  @Override
  public void beforeCreateQueue(QueueConfiguration queue) throws ActiveMQException {
    ConsumerSelectorValidator.validateQueue(queue);
    ReplyAddressAuthorizer.delayAutoDelete(queue);
  }

  @Override
  public boolean canAccept(ServerConsumer consumer, MessageReference reference) {
    // Artemis never stops a browser, and would start a large delivery that nothing finishes.
    return !(consumer.isBrowseOnly() && consumer.isClosed())
        && ConsumerAuthorizationMonitor.mayReceive(consumer, reference);
  }

  @Override
  public void beforeDeliver(ServerConsumer consumer, MessageReference reference) {
    getComponents().sendMonitor().getReplyAddresses().registerReplyAddress(reference.getMessage());
    HookRunner.runIsolated(
        "beforeDeliver", () -> getComponents().consumerTracker().onDelivery(consumer, reference));
  }

  @Override
  public void messageAcknowledged(
      @Nullable Transaction transaction,
      MessageReference reference,
      AckReason reason,
      @Nullable ServerConsumer consumer)
      throws ActiveMQException {
    if (transaction != null && !(reference.getQueue() instanceof JobQueue)) {
      getComponents().intakeOrder().onAcknowledgement(reference.getMessage(), transaction);
    }
    runHook(
        transaction,
        () ->
            getComponents()
                .consumerTracker()
                .onAcknowledgement(transaction, reference, reason, consumer));
  }

  @Override
  public void beforeCloseSession(ServerSession session, boolean failed) {
    getComponents().consumerTracker().beforeCloseSession(session, failed);
  }

  @Override
  public void afterCloseConsumer(ServerConsumer consumer, boolean failed) {
    getComponents().directDeliveryInterceptor().unregisterConsumer(consumer);
  }

  /**
   * Runs a hook. The broker only logs other exception types, and a client does not wait for a send
   * inside a transaction, so a failure must be an {@link ActiveMQException} and must also fail the
   * commit.
   */
  private static void runHook(@Nullable Transaction transaction, HookRunner.Action hook)
      throws ActiveMQException {
    try {
      hook.run();
    } catch (Exception e) {
      ActiveMQException failure =
          e instanceof ActiveMQException brokerException
              ? brokerException
              : new ActiveMQIllegalStateException(BrokerErrorCodec.encodeError(e));
      if (transaction != null) {
        transaction.markAsRollbackOnly(failure);
      }
      throw failure;
    }
  }
}
