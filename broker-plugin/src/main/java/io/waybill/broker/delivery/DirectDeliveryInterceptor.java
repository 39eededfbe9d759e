package io.waybill.broker.delivery;

import io.waybill.wire.command.EmbeddedBroker.DeliveryListener;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionReceiveLargeMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionReceiveMessage;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Intercepts a delivery before it is written to its connection, and passes it directly to its
 * consumer in this JVM.
 */
public final class DirectDeliveryInterceptor implements Interceptor {
  private record Registration(ServerConsumer consumer, DeliveryListener listener) {}

  private final Map<Object, Registration> registrationsByConnection = new ConcurrentHashMap<>();

  /** The consumer must be the only one on its connection. */
  public void registerConsumer(ServerConsumer consumer, DeliveryListener listener) {
    registrationsByConnection.put(consumer.getConnectionID(), new Registration(consumer, listener));
  }

  public void unregisterConsumer(ServerConsumer consumer) {
    registrationsByConnection.remove(consumer.getConnectionID());
  }

  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    if (packet instanceof SessionReceiveMessage delivery) {
      Registration registration = registrationsByConnection.get(connection.getID());
      return registration == null || !deliverDirectly(registration, delivery);
    } else if (packet instanceof SessionReceiveLargeMessage) {
      Registration registration = registrationsByConnection.get(connection.getID());
      if (registration != null) {
        registration.listener.expectClientDelivery();
      }
    }
    return true;
  }

  private static boolean deliverDirectly(
      Registration registration, SessionReceiveMessage delivery) {
    ICoreMessage message = delivery.getMessage();
    if (!registration.listener.canAccept(message)) {
      registration.listener.expectClientDelivery();
      return false;
    }
    try {
      // The broker charges no credit for a packet that it did not send.
      int size = message.getEncodeSize();
      registration.consumer.receiveCredits(-size);
      registration.listener.onDelivery(message, delivery.getDeliveryCount(), size);
    } catch (RuntimeException e) {
      // If the interceptor threw, the broker would also send the packet, and the job could run
      // twice.
      System.getLogger(DirectDeliveryInterceptor.class.getName())
          .log(
              Level.WARNING,
              "Direct delivery of message %d from queue %s failed"
                  .formatted(message.getMessageID(), registration.consumer.getQueueName()),
              e);
    }
    return true;
  }
}
