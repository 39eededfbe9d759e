package io.waybill.engine.client;

import io.waybill.Job;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.command.EmbeddedBroker;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientProducer;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.jspecify.annotations.Nullable;

/** A session with a dedicated connection. Not thread-safe. */
public record BrokerSession(ClientSession session, ClientProducer producer)
    implements AutoCloseable {
  /** How the session commits. */
  public enum Mode {
    AUTO_COMMIT,
    /** Acknowledges a message as it is delivered. */
    PRE_ACKNOWLEDGE,
    TRANSACTED,
    XA
  }

  void send(OutboundMessage outbound) throws ActiveMQException {
    ClientMessage message =
        session.createMessage(Message.DEFAULT_TYPE, true, 0, 0, (byte) Job.DEFAULT_PRIORITY);
    BodyCodec.writeBody(outbound.body(), message);
    outbound.headerWriter().accept(message);
    producer.send(SimpleString.of(outbound.address()), message);
  }

  /** Sends the messages and commits them. Requires a transacted session. */
  void commit(List<OutboundMessage> messages) throws ActiveMQException {
    EmbeddedBroker embeddedBroker = findEmbeddedBroker(messages);
    if (embeddedBroker != null) {
      embeddedBroker.commit(getSessionName(), toCoreMessages(messages));
    } else {
      send(messages);
      session.commit();
    }
  }

  /** Sends the messages in {@code branch} and prepares it. Requires an XA session. */
  void prepare(Xid branch, List<OutboundMessage> messages) throws ActiveMQException, XAException {
    EmbeddedBroker embeddedBroker = findEmbeddedBroker(messages);
    if (embeddedBroker != null) {
      embeddedBroker.prepare(getSessionName(), branch, toCoreMessages(messages));
      return;
    }
    session.start(branch, XAResource.TMNOFLAGS);
    send(messages);
    session.end(branch, XAResource.TMSUCCESS);
    session.prepare(branch);
  }

  void commitPrepared(Xid branch) throws ActiveMQException, XAException {
    EmbeddedBroker embeddedBroker = findEmbeddedBroker(List.of());
    if (embeddedBroker != null) {
      embeddedBroker.commitPrepared(getSessionName(), branch);
    } else {
      session.commit(branch, false);
    }
  }

  void send(List<OutboundMessage> messages) throws ActiveMQException {
    for (OutboundMessage message : messages) {
      send(message);
    }
  }

  private static @Nullable EmbeddedBroker findEmbeddedBroker(List<OutboundMessage> messages) {
    // An interrupt would close any file channel that the broker uses on this thread.
    return Thread.currentThread().isInterrupted()
            || !messages.stream().allMatch(OutboundMessage::isSmall)
        ? null
        : EmbeddedBroker.INSTANCE.get();
  }

  private static List<ICoreMessage> toCoreMessages(List<OutboundMessage> messages) {
    return messages.stream().map(OutboundMessage::toCoreMessage).toList();
  }

  /**
   * Also checks the connection, since the client closes a session only some time after losing it.
   */
  boolean isOpen() {
    return !session.isClosed() && !((ClientSessionInternal) session).getConnection().isDestroyed();
  }

  private String getSessionName() {
    return ((ClientSessionInternal) session).getName();
  }

  @Override
  public void close() {
    session.getSessionFactory().close();
  }
}
