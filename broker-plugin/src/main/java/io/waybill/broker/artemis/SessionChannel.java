package io.waybill.broker.artemis;

import java.lang.reflect.Field;
import java.util.concurrent.Executor;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.core.protocol.core.Channel;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.ServerSessionPacketHandler;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ActiveMQExceptionMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ActiveMQExceptionMessage_V2;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/** The channel of a core protocol session, for an interceptor that answers a request itself. */
public record SessionChannel(Channel channel, ServerSessionPacketHandler handler) {
  // Artemis has no accessor for the executor that orders a session's packets.
  private static final Field EXECUTOR = getField(ServerSessionPacketHandler.class, "callExecutor");

  /** Null if the packet belongs to no session, or to one of Waybill's own. */
  public static @Nullable SessionChannel findClientChannel(
      Packet packet, RemotingConnection connection) {
    if (!(connection instanceof CoreRemotingConnection coreConnection)) {
      return null;
    }
    Channel channel = coreConnection.getChannel(packet.getChannelID(), -1);
    if (channel.getHandler() == null) {
      // getChannel creates a channel for an unknown id.
      coreConnection.removeChannel(channel.getID());
    }
    return channel.getHandler() instanceof ServerSessionPacketHandler handler
            && !SessionClassifier.isTrusted(handler.getSession())
        ? new SessionChannel(channel, handler)
        : null;
  }

  public ServerSession getSession() {
    return handler.getSession();
  }

  /** Runs the task after the session has processed the packets that arrived before. */
  public void executeInOrder(Runnable task) {
    try {
      ((Executor) EXECUTOR.get(handler)).execute(task);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public void sendResponse(Packet request, Packet response) {
    executeInOrder(() -> {
      channel.confirm(request);
      channel.send(response);
    });
  }

  public void sendException(Packet request, ActiveMQException exception) {
    Packet response =
        request.isResponseAsync()
            ? new ActiveMQExceptionMessage_V2(request.getCorrelationID(), exception)
            : new ActiveMQExceptionMessage(exception);
    executeInOrder(() -> channel.send(response));
  }

  private static Field getField(Class<?> type, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(
          "Unsupported Artemis version: %s has no field %s".formatted(type.getName(), name), e);
    }
  }
}
