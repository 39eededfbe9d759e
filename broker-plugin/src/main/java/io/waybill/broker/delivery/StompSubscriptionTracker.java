package io.waybill.broker.delivery;

import io.waybill.broker.artemis.HookRunner;
import io.waybill.broker.queue.JobQueue;
import io.waybill.broker.stomp.StompErrors;
import io.waybill.broker.stomp.StompNackInterceptor;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.core.filter.impl.FilterImpl;
import org.apache.activemq.artemis.core.persistence.OperationContext;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp.Headers.Subscribe;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.core.remoting.FailureListener;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/** Corrects how Artemis subscribes, acknowledges and disconnects STOMP consumers of jobs. */
public final class StompSubscriptionTracker implements StompFrameInterceptor {
  private static final String SELECTOR_ATTACHMENT = "waybill.selector";
  private static final Set<String> EXPLICIT_ACK_MODES =
      Set.of(Subscribe.AckModeValues.CLIENT, Subscribe.AckModeValues.CLIENT_INDIVIDUAL);

  // The broker creates a consumer on the thread that has just intercepted its SUBSCRIBE frame.
  private static final ThreadLocal<@Nullable StompFrame> SUBSCRIBE_FRAME = new ThreadLocal<>();

  private final ActiveMQServer server;

  public StompSubscriptionTracker(ActiveMQServer server) {
    this.server = server;
  }

  static boolean isStomp(ServerSession session) {
    return session.getRemotingConnection() instanceof StompConnection;
  }

  @Override
  public boolean intercept(StompFrame frame, RemotingConnection connection) {
    switch (frame.getCommand()) {
      case Stomp.Commands.SUBSCRIBE -> SUBSCRIBE_FRAME.set(frame);
      case Stomp.Commands.DISCONNECT -> closeBeforeDisconnect(connection);
      case Stomp.Commands.ACK, Stomp.Commands.NACK -> {
        if (frame.hasHeader(Stomp.Headers.TRANSACTION) && refersToJob(frame, connection)) {
          StompErrors.rejectFrame(
              (StompConnection) connection,
              frame,
              "%s of a job cannot be part of a transaction. Send it after COMMIT, without the transaction header"
                  .formatted(frame.getCommand()));
          return false;
        }
      }
      default -> {}
    }
    return true;
  }

  private boolean refersToJob(StompFrame frame, RemotingConnection connection) {
    String ackId = StompNackInterceptor.getAckId(frame);
    return findJobConsumers(connection).stream()
        .anyMatch(consumer -> StompNackInterceptor.belongsTo(ackId, consumer));
  }

  /** Applies the headers of the SUBSCRIBE frame that created a consumer of jobs. */
  static void configureConsumer(ServerConsumer consumer, ServerSession session) throws Exception {
    StompFrame frame = Objects.requireNonNull(SUBSCRIBE_FRAME.get());
    SUBSCRIBE_FRAME.remove();
    String ackMode =
        frame.getHeadersMap().getOrDefault(Subscribe.ACK_MODE, Subscribe.AckModeValues.AUTO);
    if (!EXPLICIT_ACK_MODES.contains(ackMode.strip().toLowerCase(Locale.ROOT))) {
      String reason =
          "Set the ack header to client-individual and ACK each job. The ack mode '%s' is not allowed on %s, because jobs could succeed unread"
              .formatted(ackMode, consumer.getQueueName());
      consumer.close(false);
      StompErrors.rejectFrame((StompConnection) session.getRemotingConnection(), frame, reason);
      throw new ActiveMQIllegalStateException(reason);
    }
    // Artemis ignores the selector on an existing queue of a multicast address.
    String selector = frame.getHeader(Subscribe.SELECTOR);
    if (selector != null
        && consumer.getFilter() == null
        && CompositeAddress.isFullyQualified(frame.getHeader(Subscribe.DESTINATION))) {
      consumer.addAttachment(SELECTOR_ATTACHMENT, FilterImpl.createFilter(selector));
    }
  }

  /** The consumer's selector, whether Artemis applies it or not. */
  public static @Nullable Filter findSelector(ServerConsumer consumer) {
    return consumer.getAttachment(SELECTOR_ATTACHMENT) instanceof Filter selector
        ? selector
        : consumer.getFilter();
  }

  /** Under STOMP 1.2, a failure's ERROR frame starts the cleanup before any failure listener. */
  public final class ErrorInterceptor implements StompFrameInterceptor {
    @Override
    public boolean intercept(StompFrame frame, RemotingConnection connection) {
      if (frame.needsDisconnect() && Stomp.Responses.ERROR.equals(frame.getCommand())) {
        closeJobConsumers(connection, true);
      }
      return true;
    }
  }

  /** Call before the connection has a session, so that this listener is notified first. */
  public void addFailureListener(RemotingConnection connection) {
    if (!(connection instanceof StompConnection)) {
      return;
    }
    connection.addFailureListener(
        new FailureListener() {
          @Override
          public void connectionFailed(ActiveMQException cause, boolean failedOver) {
            closeJobConsumers(connection, true);
          }

          @Override
          public void connectionFailed(ActiveMQException cause, boolean failedOver, String nodeId) {
            connectionFailed(cause, failedOver);
          }
        });
  }

  /** Artemis drops the RECEIPT of a DISCONNECT while the thread has a journal write pending. */
  private void closeBeforeDisconnect(RemotingConnection connection) {
    StorageManager storage = server.getStorageManager();
    OperationContext frameContext = storage.getContext();
    storage.setContext(storage.newSingleThreadContext());
    try {
      closeJobConsumers(connection, false);
    } finally {
      storage.setContext(frameContext);
    }
  }

  /**
   * Preempts Artemis's cleanup, which counts an attempt even after DISCONNECT. After a failure it
   * also runs on two threads, and one can add a job to a transaction that the other has ended.
   */
  private void closeJobConsumers(RemotingConnection connection, boolean failed) {
    for (ServerConsumer consumer : findJobConsumers(connection)) {
      HookRunner.runIsolated("closeJobConsumers", () -> consumer.close(failed));
    }
  }

  private List<ServerConsumer> findJobConsumers(RemotingConnection connection) {
    return server.getSessions(connection.getID().toString()).stream()
        .flatMap(session -> session.getServerConsumers().stream())
        .filter(consumer -> consumer.getQueue() instanceof JobQueue)
        .toList();
  }
}
