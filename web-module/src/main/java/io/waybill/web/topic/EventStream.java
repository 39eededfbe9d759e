package io.waybill.web.topic;

import io.waybill.server.queue.TopicSubscriber.Publication;
import io.waybill.server.runtime.node.ClientConnection;
import io.waybill.web.http.JsonFormat;
import io.waybill.web.job.InlineBody;
import io.waybill.web.job.JobJson;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Streams publications to one client as server-sent events, and disconnects a client that stops
 * reading.
 */
public final class EventStream {
  private static final int BUFFER_CAPACITY = 8;
  private static final int OFFER_TIMEOUT_SECONDS = 15;
  private static final int KEEP_ALIVE_SECONDS = 5;

  /** One event's data. */
  public record Message(
      String publication,
      String action,
      String submitter,
      @Nullable String correlationId,
      Map<String, Object> properties,
      InlineBody body) {}

  private final Sse sse;
  private final SseEventSink sink;
  private final BooleanSupplier isAuthorized;
  private final BlockingQueue<Message> buffer = new ArrayBlockingQueue<>(BUFFER_CAPACITY);
  private volatile boolean ended;

  EventStream(Sse sse, SseEventSink sink, BooleanSupplier isAuthorized) {
    this.isAuthorized = isAuthorized;
    this.sse = sse;
    this.sink = sink;
  }

  void enqueuePublication(Publication published) {
    if (ended) {
      return;
    }
    var message =
        new Message(
            published.id().toString(),
            published.action(),
            published.submitter(),
            published.correlationId(),
            JobJson.toJsonProperties(published.properties()),
            InlineBody.of(published.body()));
    try {
      if (!buffer.offer(message, OFFER_TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        ended = true;
      }
    } catch (InterruptedException e) {
      ended = true;
      Thread.currentThread().interrupt();
    }
  }

  /** Writes until the client disconnects. Idle comments keep proxies from closing the stream. */
  void writeEvents(AutoCloseable subscription) {
    try (sink;
        subscription) {
      try {
        sendEvent(sse.newEventBuilder().comment("listening"));
        while (!ended && !sink.isClosed()) {
          Message message = pollMessage();
          if (message == null && ClientConnection.isCurrentClosed()) {
            return;
          }
          if (!isAuthorized.getAsBoolean()) {
            sendEvent(
                sse.newEventBuilder().name("revoked").data("This client may no longer listen"));
            return;
          }
          sendEvent(
              message == null
                  ? sse.newEventBuilder().comment("idle")
                  : sse.newEventBuilder().data(JsonFormat.toJson(message)));
        }
        sendEvent(
            sse.newEventBuilder()
                .name("overflow")
                .data("This client fell behind, and messages were dropped"));
      } finally {
        // Unblocks a listener that is waiting for buffer space, since closing the subscription
        // waits for it.
        ended = true;
        buffer.clear();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (Exception e) {
      System.getLogger(EventStream.class.getName()).log(Level.DEBUG, "An event stream ended", e);
    }
  }

  /** Returns null after {@link #KEEP_ALIVE_SECONDS}, or as soon as the client has disconnected. */
  private @Nullable Message pollMessage() throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(KEEP_ALIVE_SECONDS);
    while (true) {
      Message message = buffer.poll(ClientConnection.CHECK_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
      if (message != null
          || System.nanoTime() - deadline >= 0
          || ClientConnection.isCurrentClosed()) {
        return message;
      }
    }
  }

  private void sendEvent(OutboundSseEvent.Builder event)
      throws InterruptedException, ExecutionException {
    sink.send(event.build()).toCompletableFuture().get();
  }
}
