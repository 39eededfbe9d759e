package io.waybill.engine.client;

import io.waybill.WaybillException;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.PeerSubject;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Dispatches peer messages by subject. A node joins the cluster before its beans register their
 * handlers, so a known subject without a handler is no error.
 */
final class PeerHandlerRegistry {
  private static final System.Logger LOG = System.getLogger(PeerHandlerRegistry.class.getName());

  private final Map<PeerSubject, Consumer<Decoder>> subscribers = new ConcurrentHashMap<>();
  private final Map<PeerSubject, Function<Decoder, Encoder>> requestHandlers =
      new ConcurrentHashMap<>();

  void addSubscriber(PeerSubject subject, Consumer<Decoder> subscriber) {
    subscribers.put(subject, subscriber);
  }

  void addRequestHandler(PeerSubject subject, Function<Decoder, Encoder> handler) {
    requestHandlers.put(subject, handler);
  }

  void handleBroadcast(String senderId, String subjectTag, Decoder content) {
    Optional<PeerSubject> subject = PeerSubject.findByTag(subjectTag);
    if (subject.isPresent()) {
      subscribers.getOrDefault(subject.get(), _ -> {}).accept(content);
    } else {
      LOG.log(Level.WARNING, describeUnknownSubject(senderId, subjectTag));
    }
  }

  /** Returns the response. Throws {@link WaybillException} if {@code subjectTag} is unknown. */
  Encoder handleRequest(String senderId, String subjectTag, Decoder content) {
    Optional<PeerSubject> subject = PeerSubject.findByTag(subjectTag);
    if (subject.isEmpty()) {
      String message = describeUnknownSubject(senderId, subjectTag);
      LOG.log(Level.WARNING, message);
      throw WaybillException.unavailable(message, null);
    }
    return requestHandlers.getOrDefault(subject.get(), _ -> new Encoder()).apply(content);
  }

  private static String describeUnknownSubject(String senderId, String subjectTag) {
    return "Rejected a peer message from node %s: unknown subject %s"
        .formatted(senderId, subjectTag);
  }
}
