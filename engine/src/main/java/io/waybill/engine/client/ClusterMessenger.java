package io.waybill.engine.client;

import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.BrokerErrorCodec;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.PeerMessageProperties;
import io.waybill.wire.message.PeerSubject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges messages with the other nodes through one multicast address. Each connected node has a
 * temporary queue there, so the broker's queue list is the member list. A single server has no
 * peers.
 */
public final class ClusterMessenger implements AutoCloseable {
  private static final String QUEUE_PREFIX = Addresses.NOTICES + ".";

  // Longer than a node may wait for its running jobs before it responds.
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(40);
  private static final long MEMBERSHIP_POLL_MILLIS = 500;

  private record Response(String senderId, Decoder content, @Nullable String error) {}

  private final BrokerClient broker;
  private final String nodeId = UUID.randomUUID().toString();
  private final PeerHandlerRegistry handlers = new PeerHandlerRegistry();
  private final Map<String, BlockingQueue<Response>> pendingRequests = new ConcurrentHashMap<>();
  private final ExecutorService executor =
      Executors.newThreadPerTaskExecutor(ClusterMessenger::createThread);
  private volatile @Nullable TemporaryQueueConsumer consumer;

  ClusterMessenger(BrokerClient broker) {
    this.broker = broker;
  }

  /**
   * Starts consuming. {@code onReconnect} runs after each lost connection, since messages may have
   * been missed.
   */
  public void joinCluster(Runnable onReconnect) {
    if (broker.isShared()) {
      String filter =
          "%1$s <> '%3$s' AND (%2$s IS NULL OR %2$s = '%3$s')"
              .formatted(PeerMessageProperties.FROM, PeerMessageProperties.TO, nodeId);
      var queue =
          TemporaryQueueConsumer.createSubscriptionConfiguration(
              QUEUE_PREFIX + nodeId, Addresses.NOTICES, filter);
      consumer = new TemporaryQueueConsumer(broker, queue, this::onMessage, onReconnect);
    }
  }

  /** Returns this node's id, which changes at each start. */
  public String getNodeId() {
    return nodeId;
  }

  public boolean isConnected() {
    TemporaryQueueConsumer current = consumer;
    return current != null && current.isOpen();
  }

  /**
   * Receives what other nodes send with {@link #broadcastMessage}. The subscriber must not block.
   */
  public void addSubscriber(PeerSubject subject, Consumer<Decoder> subscriber) {
    handlers.addSubscriber(subject, subscriber);
  }

  /**
   * Handles other nodes' calls of {@link #requestAll}. A subject whose handler is not yet
   * registered gets an empty response, and an unknown subject gets an error.
   */
  public void addRequestHandler(PeerSubject subject, Function<Decoder, Encoder> handler) {
    handlers.addRequestHandler(subject, handler);
  }

  public void broadcastMessage(PeerSubject subject, Encoder content) {
    if (broker.isShared()) {
      sendMessage(content, Map.of(PeerMessageProperties.SUBJECT, subject.getTag()));
    }
  }

  /**
   * Waits until every other node has responded or left, and returns the non-empty responses.
   * Rethrows an error that a node's handler threw.
   */
  public List<Decoder> requestAll(PeerSubject subject, Encoder content) {
    Set<String> pendingNodeIds = queryPeerIds();
    if (pendingNodeIds.isEmpty()) {
      return List.of();
    }
    List<Response> responses = new ArrayList<>();
    long deadline = System.nanoTime() + REQUEST_TIMEOUT.toNanos();
    try (var request = new PendingRequest()) {
      sendMessage(
          content,
          Map.of(
              PeerMessageProperties.SUBJECT,
              subject.getTag(),
              PeerMessageProperties.REQUEST_ID,
              request.id));
      while (!pendingNodeIds.isEmpty()) {
        Response response = request.pollResponse(MEMBERSHIP_POLL_MILLIS);
        if (response != null) {
          pendingNodeIds.remove(response.senderId);
          responses.add(response);
        } else if (!isConnected()) {
          throw WaybillException.unavailable(
              "Peer request %s failed: the broker connection is closed".formatted(subject), null);
        } else if (System.nanoTime() < deadline) {
          pendingNodeIds.retainAll(queryPeerIds());
        } else {
          throw WaybillException.unavailable(
              "Peer request %s timed out after %d ms with no response from nodes %s"
                  .formatted(subject, REQUEST_TIMEOUT.toMillis(), pendingNodeIds),
              null);
        }
      }
    }
    for (Response response : responses) {
      if (response.error != null) {
        throw BrokerErrorCodec.decodeError(new IllegalStateException(response.error));
      }
    }
    return responses.stream().map(Response::content).filter(Decoder::hasRemaining).toList();
  }

  private Set<String> queryPeerIds() {
    Set<String> peerIds = new HashSet<>();
    if (broker.isShared()) {
      try {
        broker.withSession(
            BrokerSession.Mode.AUTO_COMMIT,
            brokerSession ->
                brokerSession
                    .session()
                    .addressQuery(SimpleString.of(Addresses.NOTICES))
                    .getQueueNames()
                    .forEach(name -> peerIds.add(name.toString().replace(QUEUE_PREFIX, ""))));
      } catch (ActiveMQException e) {
        throw BrokerErrorCodec.decodeError(e);
      }
    }
    peerIds.remove(nodeId);
    return peerIds;
  }

  private void sendMessage(Encoder content, Map<String, String> properties) {
    broker.commit(
        new BrokerTransaction()
            .addMessage(
                Addresses.NOTICES,
                Body.of(content.toBytes()),
                message -> {
                  message.setDurable(false).putStringProperty(PeerMessageProperties.FROM, nodeId);
                  properties.forEach(message::putStringProperty);
                }));
  }

  private void onMessage(ClientMessage peerMessage) {
    Decoder content;
    try (Body body = BodyCodec.readBody(peerMessage)) {
      content = new Decoder(body.bytes());
    }
    String senderId = peerMessage.getStringProperty(PeerMessageProperties.FROM);
    String subjectTag = peerMessage.getStringProperty(PeerMessageProperties.SUBJECT);
    String requestId = peerMessage.getStringProperty(PeerMessageProperties.REQUEST_ID);
    if (requestId == null) {
      handlers.handleBroadcast(senderId, subjectTag, content);
    } else if (subjectTag != null) {
      executor.execute(() -> handleRequest(senderId, requestId, subjectTag, content));
    } else {
      BlockingQueue<Response> responses = pendingRequests.get(requestId);
      if (responses != null) {
        responses.add(
            new Response(
                senderId, content, peerMessage.getStringProperty(PeerMessageProperties.ERROR)));
      }
    }
  }

  private void handleRequest(
      String requesterId, String requestId, String subjectTag, Decoder content) {
    var properties = new HashMap<String, String>();
    properties.put(PeerMessageProperties.TO, requesterId);
    properties.put(PeerMessageProperties.REQUEST_ID, requestId);
    var response = new Encoder();
    try {
      response = handlers.handleRequest(requesterId, subjectTag, content);
    } catch (RuntimeException e) {
      properties.put(PeerMessageProperties.ERROR, BrokerErrorCodec.encodeError(e));
    }
    try {
      sendMessage(response, properties);
    } catch (WaybillException brokerUnavailable) {
      // The requesting node sees this node leave, or also loses its broker connection.
    }
  }

  private static Thread createThread(Runnable task) {
    Thread thread = Thread.ofVirtual().name("waybill-peer").unstarted(task);
    thread.setContextClassLoader(ClusterMessenger.class.getClassLoader());
    return thread;
  }

  @Override
  public void close() {
    TemporaryQueueConsumer current = consumer;
    if (current != null) {
      current.close();
    }
    executor.shutdown();
  }

  private final class PendingRequest implements AutoCloseable {
    final String id = UUID.randomUUID().toString();
    private final BlockingQueue<Response> responses = new LinkedBlockingQueue<>();

    PendingRequest() {
      pendingRequests.put(id, responses);
    }

    @Nullable Response pollResponse(long timeoutMillis) {
      try {
        return responses.poll(timeoutMillis, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw WaybillException.unavailable("Interrupted while waiting for a peer response", e);
      }
    }

    @Override
    public void close() {
      pendingRequests.remove(id);
    }
  }
}
