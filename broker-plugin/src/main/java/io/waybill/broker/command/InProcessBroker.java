package io.waybill.broker.command;

import io.waybill.broker.delivery.DirectDeliveryInterceptor;
import io.waybill.wire.command.EmbeddedBroker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.ActiveMQInternalErrorException;
import org.apache.activemq.artemis.api.core.ActiveMQObjectClosedException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.core.io.IOCallback;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.transaction.impl.XidImpl;

/**
 * Performs the core protocol packet handler's work for sends, commits and credit, by direct calls.
 */
public record InProcessBroker(
    ActiveMQServer server, DirectDeliveryInterceptor directDeliveryInterceptor)
    implements EmbeddedBroker {
  private interface SessionAction {
    void execute(ServerSession session) throws Exception;
  }

  @Override
  public void commit(String sessionName, List<ICoreMessage> messages) throws ActiveMQException {
    executeDurably(
        sessionName,
        session -> {
          sendMessages(session, messages);
          session.commit();
        });
  }

  // The broker looks up a branch with equals, and only its own XidImpl equals the Xids from
  // recovery.
  @Override
  public void prepare(String sessionName, Xid branch, List<ICoreMessage> messages)
      throws ActiveMQException {
    var xid = new XidImpl(branch);
    executeDurably(
        sessionName,
        session -> {
          session.xaStart(xid);
          sendMessages(session, messages);
          session.xaEnd(xid);
          session.xaPrepare(xid);
        });
  }

  @Override
  public void commitPrepared(String sessionName, Xid branch) throws ActiveMQException {
    executeDurably(sessionName, session -> session.xaCommit(new XidImpl(branch), false));
  }

  @Override
  public IntConsumer registerDeliveryListener(String sessionName, DeliveryListener listener)
      throws ActiveMQException {
    ServerConsumer consumer = getSession(sessionName).getServerConsumers().iterator().next();
    directDeliveryInterceptor.registerConsumer(consumer, listener);
    return consumer::receiveCredits;
  }

  private ServerSession getSession(String sessionName) throws ActiveMQException {
    ServerSession session = server.getSessionByID(sessionName);
    if (session == null) {
      throw new ActiveMQObjectClosedException("Broker session " + sessionName + " is closed");
    }
    return session;
  }

  private static void sendMessages(ServerSession session, List<ICoreMessage> messages)
      throws Exception {
    for (ICoreMessage message : messages) {
      session.send(message, false, null);
    }
  }

  private void executeDurably(String sessionName, SessionAction action) throws ActiveMQException {
    ServerSession session = getSession(sessionName);
    StorageManager storage = server.getStorageManager();
    var callback = new StorageCallback();
    storage.setContext(session.getSessionContext());
    try {
      action.execute(session);
      storage.afterCompleteOperations(callback);
      callback.awaitCompletion();
    } catch (ActiveMQException e) {
      throw e;
    } catch (Exception e) {
      throw new ActiveMQInternalErrorException(e.toString(), e);
    } finally {
      storage.clearContext();
    }
  }

  private static final class StorageCallback implements IOCallback {
    // The same as a client's call timeout.
    private static final long STORAGE_TIMEOUT_SECONDS = 30;

    private final CompletableFuture<Boolean> completion = new CompletableFuture<>();

    @Override
    public void done() {
      completion.complete(true);
    }

    @Override
    public void onError(int code, String message) {
      completion.completeExceptionally(ActiveMQExceptionType.createException(code, message));
    }

    void awaitCompletion() throws Exception {
      try {
        completion.get(STORAGE_TIMEOUT_SECONDS, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        // The commit is in progress, and the caller must learn its outcome.
        awaitCompletion();
        Thread.currentThread().interrupt();
      }
    }
  }
}
