package io.waybill.broker.stomp;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.WeakHashMap;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/** Adds the rejection reason as the body of the ERROR frame, which Artemis sends without one. */
public final class StompErrorInterceptor implements StompFrameInterceptor {
  private static final String SEND_FAILED = "AMQ339011";

  // The monitor is a leaf lock.
  // The frame may be sent on another thread, but a connection's frames are sent in order.
  @GuardedBy("this")
  private final Map<RemotingConnection, Queue<String>> reasons = new WeakHashMap<>();

  public synchronized void recordRejection(RemotingConnection connection, Exception rejection) {
    if (connection instanceof StompConnection) {
      reasons
          .computeIfAbsent(connection, _ -> new ArrayDeque<>())
          .add(String.valueOf(rejection.getMessage()));
    }
  }

  @Override
  public boolean intercept(StompFrame frame, RemotingConnection connection) {
    if (Stomp.Responses.ERROR.equals(frame.getCommand())
        && String.valueOf(frame.getHeader(Stomp.Headers.Error.MESSAGE)).startsWith(SEND_FAILED)) {
      String reason = pollReason(connection);
      if (reason != null) {
        frame.addHeader(Stomp.Headers.CONTENT_TYPE, "text/plain;charset=utf-8");
        frame.setBody(reason);
      }
    }
    return true;
  }

  private synchronized @Nullable String pollReason(RemotingConnection connection) {
    Queue<String> pendingReasons = reasons.get(connection);
    return pendingReasons == null ? null : pendingReasons.poll();
  }
}
