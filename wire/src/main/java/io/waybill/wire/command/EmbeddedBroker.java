package io.waybill.wire.command;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;

/**
 * A broker in this JVM, called directly. The in-VM transport would copy each message twice, and add
 * three thread handoffs to each round trip.
 */
public interface EmbeddedBroker {
  /** Set by the plugin when its broker starts. */
  AtomicReference<EmbeddedBroker> INSTANCE = new AtomicReference<>();

  /**
   * Sends on an open, transacted session that no other thread is using, commits, and returns when
   * the commit is durable. After a failure the session must be closed.
   */
  void commit(String sessionName, List<ICoreMessage> messages) throws ActiveMQException;

  /** Like {@link #commit}, on an XA session, up to and including the prepare of the branch. */
  void prepare(String sessionName, Xid branch, List<ICoreMessage> messages)
      throws ActiveMQException;

  /** Commits a prepared branch, on any XA session. */
  void commitPrepared(String sessionName, Xid branch) throws ActiveMQException;

  /**
   * Redirects the deliveries of the session's only consumer to {@code listener} until the consumer
   * closes. Returns a callback that grants the consumer credit, in bytes.
   */
  IntConsumer registerDeliveryListener(String sessionName, DeliveryListener listener)
      throws ActiveMQException;

  /** Receives each delivery in order, on a broker thread, and so must never block. */
  interface DeliveryListener {
    boolean canAccept(ICoreMessage message);

    /** The message belongs to the broker, and must not be modified or retained. */
    void onDelivery(ICoreMessage message, int deliveryCount, int credit);

    /** Signals that a message that was not accepted will arrive through the client instead. */
    void expectClientDelivery();
  }
}
