package io.waybill.broker.address;

import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.security.account.SubmitterIds;
import io.waybill.wire.message.InternalProperties;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.Bindings;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerSession;

/**
 * Supports clients' own reply queues, which the broker deletes when they are empty and have no
 * consumer.
 */
public final class ReplyQueues {
  private ReplyQueues() {}

  /**
   * Sets the sender on an external consumer's reply to a server, so that it cannot impersonate the
   * engine.
   */
  public static void setReplySender(ServerSession session, Message reply) {
    if (!SessionClassifier.isTrusted(session)) {
      reply.getPropertyNames().stream()
          .filter(name -> name.toString().startsWith(InternalProperties.PREFIX))
          .toList()
          .forEach(reply::removeProperty);
      reply
          .putStringProperty(InternalProperties.SUBMITTER, SessionClassifier.getUserName(session))
          .reencode();
    }
  }

  /** Recreates the reply queue, unless its address still has a binding. */
  public static void recreateQueue(ActiveMQServer server, Message reply) throws Exception {
    SimpleString address = reply.getAddressSimpleString();
    Bindings bindings = server.getPostOffice().lookupBindingsForAddress(address);
    if (bindings == null || bindings.getBindings().isEmpty()) {
      String ownerId = reply.getStringProperty(InternalProperties.REPLY_FOR);
      server.createQueue(
          QueueConfiguration.of(address)
              .setRoutingType(RoutingType.ANYCAST)
              .setAutoCreateAddress(true)
              .setUser(ownerId == null ? null : SubmitterIds.getName(ownerId))
              .setAutoCreated(true),
          true);
    }
  }
}
