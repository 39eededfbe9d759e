package io.waybill.server.runtime.cluster;

import io.waybill.WaybillException;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.engine.adapter.HandlerRegistry;
import io.waybill.engine.adapter.RoutingTable;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.ClusterMessenger;
import io.waybill.engine.dispatch.Engine;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.runtime.node.ChangeTracker;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.PeerSubject;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges each node's status: its workers and dispatchers, which are only displayed, and whether
 * it has changed stored data, which ends the other nodes' idle state.
 */
@ApplicationScoped
public class ClusterView implements PeriodicTask {
  private static final long PEER_TIMEOUT_NANOS = 5_000_000_000L;

  private record PeerStatus(NodeStatus status, long receivedAt) {}

  @Inject BrokerClient brokerClient;
  @Inject Engine engine;
  @Inject TimeSource clock;
  @Inject ChangeTracker changeTracker;

  private final Map<String, PeerStatus> peerStatuses = new ConcurrentHashMap<>();

  @PostConstruct
  void registerHandlers() {
    brokerClient.getMessenger().addSubscriber(PeerSubject.NODE_STATUS, this::onPeerStatus);
    if (brokerClient.isShared()) {
      changeTracker.setAnnouncer(
          () -> Thread.ofVirtual().name("waybill-announce-change").start(this::announceChange));
    }
    brokerClient
        .getMessenger()
        .addRequestHandler(
            PeerSubject.HAS_RUNNING_JOBS,
            request ->
                new Encoder()
                    .writeBoolean(
                        engine.getRunningCounts().getOrDefault(request.readString(), 0) > 0));
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("broadcast-node-status", Duration.ofSeconds(1));
  }

  @Override
  public void runTask() {
    long now = clock.nanoTime();
    if (peerStatuses.values().removeIf(peer -> now - peer.receivedAt > PEER_TIMEOUT_NANOS)) {
      // The node may have failed between a commit and its announcement.
      changeTracker.recordPeerChange();
    }
    broadcastStatus();
  }

  private void announceChange() {
    try {
      broadcastStatus();
    } catch (WaybillException _) {
      // The next periodic broadcast repeats the announcement, and logs a failure.
    }
  }

  private void broadcastStatus() {
    ClusterMessenger messenger = brokerClient.getMessenger();
    if (!messenger.isConnected()) {
      return;
    }
    List<ActionHandler> workers =
        HandlerRegistry.INSTANCE.getActiveHandlers().stream()
            .filter(handler -> !handler.isBuiltIn())
            .toList();
    var localStatus =
        new NodeStatus(
            engine.getNodeName(),
            workers,
            engine.getRunningCounts(),
            engine.getTripReasons(),
            changeTracker.hasRecentLocalChange());
    messenger.broadcastMessage(PeerSubject.NODE_STATUS, localStatus.encode(messenger.getNodeId()));
  }

  private void onPeerStatus(Decoder message) {
    String nodeId = message.readString();
    NodeStatus status = NodeStatus.decode(message);
    peerStatuses.put(nodeId, new PeerStatus(status, clock.nanoTime()));
    if (status.hasRecentChange()) {
      changeTracker.recordPeerChange();
    }
  }

  private Stream<NodeStatus> streamPeerStatuses() {
    return peerStatuses.values().stream().map(PeerStatus::status);
  }

  /** Every node's workers, and this node's built-in actions. */
  public List<ActionHandler> getHandlers() {
    return Stream.concat(
            HandlerRegistry.INSTANCE.getActiveHandlers().stream(),
            streamPeerStatuses().flatMap(node -> node.workers().stream()))
        .toList();
  }

  public RoutingTable getRoutingTable(String queue) {
    return RoutingTable.of(queue, getHandlers());
  }

  /** Returns why a node's circuit breaker has paused the queue, or null. */
  public @Nullable String findCircuitBreakerReason(String queue) {
    String localResult = engine.getTripReason(queue);
    return localResult != null
        ? localResult
        : streamPeerStatuses()
            .filter(node -> node.circuitBreakerReasons().containsKey(queue))
            .map(node -> node.circuitBreakerReasons().get(queue) + ", on " + node.name())
            .findFirst()
            .orElse(null);
  }

  /**
   * Returns the total slots of the nodes that run the queue's jobs, or 0 if any of them has a free
   * slot.
   */
  public int countSlotsIfSaturated(String queue, int concurrency) {
    List<Integer> runningCounts =
        Stream.concat(
                Stream.of(engine.getRunningCounts()), streamPeerStatuses().map(NodeStatus::running))
            .map(running -> running.get(queue))
            .filter(Objects::nonNull)
            .toList();
    return runningCounts.stream().allMatch(jobCount -> jobCount >= concurrency)
        ? runningCounts.size() * concurrency
        : 0;
  }

  /** Whether any node is running one of the queue's jobs. */
  public boolean hasRunningJobs(String queue) {
    return engine.getRunningCounts().getOrDefault(queue, 0) > 0
        || brokerClient
            .getMessenger()
            .requestAll(PeerSubject.HAS_RUNNING_JOBS, new Encoder().writeString(queue))
            .stream()
            .anyMatch(Decoder::readBoolean);
  }
}
