package io.waybill.engine.client;

import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerSession.Mode;
import io.waybill.security.authentication.NodeCredentials;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BrokerErrorCodec;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.message.InternalProperties;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Map;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.ActiveMQClusterSecurityException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;

/** Commits broker transactions, on their own or as part of the thread's JTA transaction. */
public final class BrokerClient implements AutoCloseable {
  private static final int MAX_IDLE_SESSIONS = 64;

  interface SessionCallback<E extends Exception> {
    void accept(BrokerSession brokerSession) throws ActiveMQException, E;
  }

  private final BrokerAddress address;
  private final ClusterMessenger messenger = new ClusterMessenger(this);
  private final BlockingDeque<BrokerRpcClient> idleRpcClients =
      new LinkedBlockingDeque<>(MAX_IDLE_SESSIONS);
  private final ServerLocator locator;
  private final XaRecoveryHelper recoveryHelper;
  private final TransactionManager transactionManager;
  private final TransactionSynchronizationRegistry registry;
  private final Map<Mode, BlockingDeque<BrokerSession>> idleSessions = new ConcurrentHashMap<>();

  public BrokerClient(
      BrokerAddress address,
      TransactionManager transactionManager,
      TransactionSynchronizationRegistry registry)
      throws Exception {
    this.transactionManager = transactionManager;
    this.registry = registry;
    this.address = address;
    // Every send is blocking or committed, so the producer needs no flow control.
    locator =
        address
            .createLocator()
            .setProducerWindowSize(-1)
            .setBlockOnNonDurableSend(true)
            .setInitialMessagePacketSize(1024)
            .setMinLargeMessageSize(300 << 10);
    try {
      checkPlugin();
    } catch (RuntimeException e) {
      locator.close();
      throw e;
    }
    recoveryHelper = new XaRecoveryHelper(this);
  }

  private void checkPlugin() {
    try (BrokerSession brokerSession = openSession(Mode.AUTO_COMMIT)) {
      if (!brokerSession.session().queueQuery(SimpleString.of(Addresses.PLUGIN)).isExists()) {
        throw new IllegalStateException(
            isShared()
                ? "The broker has not loaded Waybill's plugin. Start it with ./run --broker."
                : "The broker has not loaded Waybill's plugin, so no job would be recorded in the history. Start the server with ./run.");
      }
    } catch (ActiveMQSecurityException | ActiveMQClusterSecurityException e) {
      throw new IllegalStateException(
          "The broker at %s refuses this node's %s."
              .formatted(address, NodeCredentials.PASSWORD_SETTING));
    } catch (ActiveMQException | WaybillException e) {
      throw new IllegalStateException(
          "The broker at %s cannot be used. If it is running and has TLS, set WAYBILL_BROKER_CERTIFICATE. %s"
              .formatted(address, e.getMessage()));
    }
  }

  /** Whether the broker is external, so that other nodes may be using it. */
  public boolean isShared() {
    return address.isExternal();
  }

  public ClusterMessenger getMessenger() {
    return messenger;
  }

  public BrokerSession openSession(Mode mode) throws ActiveMQException {
    ClientSessionFactory connection;
    try {
      connection = locator.createSessionFactory();
    } catch (Exception e) {
      throw BrokerErrorCodec.decodeError(e);
    }
    try {
      boolean autoCommit = mode == Mode.AUTO_COMMIT || mode == Mode.PRE_ACKNOWLEDGE;
      ClientSession session =
          connection.createSession(
              address.getUser(),
              address.getPassword(),
              mode == Mode.XA,
              autoCommit,
              autoCommit,
              mode == Mode.PRE_ACKNOWLEDGE,
              locator.getAckBatchSize());
      session.addMetaData(InternalProperties.TRUSTED_SESSION, "true");
      return new BrokerSession(session, session.createProducer());
    } catch (ActiveMQException e) {
      connection.close();
      throw e;
    }
  }

  /** Returns once the commit is durable. Ignores the thread's JTA transaction. */
  public void commit(BrokerTransaction transaction) {
    try {
      commitOrThrow(transaction);
    } catch (ActiveMQException e) {
      throw BrokerErrorCodec.decodeError(e);
    }
  }

  void commitOrThrow(BrokerTransaction transaction) throws ActiveMQException {
    withSession(
        Mode.TRANSACTED, brokerSession -> brokerSession.commit(transaction.toOutboundMessages()));
  }

  public void executeCommand(BrokerCommand command) {
    try {
      withSession(
          Mode.AUTO_COMMIT, brokerSession -> brokerSession.send(OutboundMessage.of(command)));
    } catch (ActiveMQException e) {
      throw BrokerErrorCodec.decodeError(e);
    }
  }

  /** Executes a command that has a response. {@code commandFactory} receives the reply address. */
  public byte[] sendRequest(Function<String, BrokerCommand> commandFactory) {
    BrokerRpcClient idleClient = idleRpcClients.pollFirst();
    BrokerRpcClient rpcClient = idleClient == null ? new BrokerRpcClient(this) : idleClient;
    try {
      return rpcClient.sendRequest(commandFactory);
    } finally {
      if (!idleRpcClients.offerFirst(rpcClient)) {
        rpcClient.close();
      }
    }
  }

  public boolean isInTransaction() {
    return registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION;
  }

  /** Commits as part of the thread's JTA transaction if there is one, and otherwise immediately. */
  public void commitInCallerTransaction(BrokerTransaction transaction) {
    if (!isInTransaction()) {
      commit(transaction);
      return;
    }
    try {
      if (registry.getResource(XaBranch.class) instanceof XaBranch branch) {
        branch.addOperations(transaction);
      } else {
        var branch = new XaBranch(this, transaction);
        transactionManager.getTransaction().enlistResource(branch);
        registry.putResource(XaBranch.class, branch);
      }
    } catch (RollbackException | SystemException | IllegalStateException e) {
      throw WaybillException.conflict(
          "The broker cannot be enlisted in the caller's transaction: %s", e.getMessage());
    }
  }

  /** Whether the thread's JTA transaction will send the job {@code id} when it commits. */
  public boolean isSentInCallerTransaction(JobId id) {
    return isInTransaction()
        && registry.getResource(XaBranch.class) instanceof XaBranch branch
        && branch.containsJob(id);
  }

  public TransactionManager getTransactionManager() {
    return transactionManager;
  }

  public TransactionSynchronizationRegistry getSynchronizationRegistry() {
    return registry;
  }

  /** A session that failed may hold a partial transaction, so it is closed and never reused. */
  <E extends Exception> void withSession(Mode mode, SessionCallback<E> callback)
      throws ActiveMQException, E {
    BlockingDeque<BrokerSession> pool =
        idleSessions.computeIfAbsent(mode, _ -> new LinkedBlockingDeque<>(MAX_IDLE_SESSIONS));
    BrokerSession brokerSession = pool.pollFirst();
    if (brokerSession == null || !brokerSession.isOpen()) {
      brokerSession = openSession(mode);
    }
    boolean reusable = false;
    try {
      callback.accept(brokerSession);
      reusable = pool.offerFirst(brokerSession);
    } finally {
      if (!reusable) {
        brokerSession.close();
      }
    }
  }

  @Override
  public void close() {
    recoveryHelper.close();
    locator.close();
  }
}
