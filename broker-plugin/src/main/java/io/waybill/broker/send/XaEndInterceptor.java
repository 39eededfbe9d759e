package io.waybill.broker.send;

import io.waybill.broker.artemis.SessionChannel;
import java.lang.System.Logger.Level;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionXAEndMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Rolls back an XA branch that contains a rejected send, and fails its {@code end} with the reason.
 *
 * <p>The Artemis client reports a failed one-phase commit either as XAER_RMFAIL, which a
 * transaction manager must record as a heuristic outcome, or as an error code with no reason.
 */
record XaEndInterceptor(ActiveMQServer server) implements Interceptor {
  // A key among the transaction's properties, outside the range that Artemis uses.
  private static final int REJECTION_PROPERTY = 0x57_58;

  static void recordRejection(Transaction transaction, Exception rejection) {
    if (transaction.getXid() != null && transaction.getProperty(REJECTION_PROPERTY) == null) {
      transaction.putProperty(REJECTION_PROPERTY, String.valueOf(rejection.getMessage()));
    }
  }

  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    if (!(packet instanceof SessionXAEndMessage request) || request.isFailed()) {
      return true;
    }
    SessionChannel channel = SessionChannel.findClientChannel(packet, connection);
    if (channel == null) {
      return true;
    }
    // Sends in a transaction do not block, so the session may not have processed them yet.
    channel.executeInOrder(() -> endBranch(request, channel));
    return false;
  }

  private void endBranch(SessionXAEndMessage request, SessionChannel channel) {
    Transaction branch = server.getResourceManager().getTransaction(request.getXid());
    if (branch == null || !(branch.getProperty(REJECTION_PROPERTY) instanceof String reason)) {
      channel.handler().handlePacket(request);
      return;
    }
    ServerSession session = channel.getSession();
    server.getStorageManager().setContext(session.getSessionContext());
    try {
      session.xaEnd(request.getXid());
      // Narayana calls no rollback after a failed end in a one-phase commit.
      server
          .getResourceManager()
          .removeTransaction(request.getXid(), session.getRemotingConnection());
      branch.rollback();
    } catch (Exception e) {
      System.getLogger(XaEndInterceptor.class.getName())
          .log(Level.WARNING, "Rollback of XA branch " + request.getXid() + " failed", e);
    } finally {
      server.getStorageManager().clearContext();
    }
    channel.sendException(request, new ActiveMQIllegalStateException(reason));
  }
}
