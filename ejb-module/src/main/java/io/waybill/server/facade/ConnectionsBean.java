package io.waybill.server.facade;

import io.waybill.Right;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerRpcClient;
import io.waybill.server.runtime.cluster.ClusterView;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.ClientConnectionInfo;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the workers and the clients. It needs no database. */
@Stateless
@PermitAll
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ConnectionsBean {

  /**
   * A deployed method.
   *
   * @param action empty if it takes any action
   * @param queue a queue, a subscription or a pattern
   */
  public record DeployedWorker(
      String method, String action, String queue, boolean transactional, int running) {}

  /**
   * A JMS or STOMP connection.
   *
   * @param from null for an application inside the broker's server
   */
  public record ConnectedClient(
      String login,
      String protocol,
      @Nullable String from,
      @Nullable String clientId,
      Instant since,
      List<String> consumes) {
    static ConnectedClient of(ClientConnectionInfo client) {
      return new ConnectedClient(
          client.userName(),
          client.protocol(),
          client.remoteAddress().isEmpty() ? null : client.remoteAddress(),
          client.clientId().isEmpty() ? null : client.clientId(),
          Instant.ofEpochMilli(client.connectedAt()),
          client.consumedQueues());
    }
  }

  @Inject BrokerClient brokerClient;
  @Inject ClusterView clusterView;
  @Resource SessionContext context;

  /** Returns the workers of all nodes, sorted by queue and action. */
  public List<DeployedWorker> listWorkers() {
    Caller caller = Caller.of(context);
    return clusterView.getHandlers().stream()
        .filter(handler -> !handler.isBuiltIn() && caller.hasRight(Right.VIEW, handler.getQueue()))
        .sorted(
            Comparator.comparing(ActionHandler::getQueue).thenComparing(ActionHandler::getAction))
        .map(handler ->
            new DeployedWorker(
                handler.getDescription(),
                handler.getAction(),
                handler.getQueue(),
                handler.isTransactional(),
                handler.getActiveCallCount()))
        .toList();
  }

  /**
   * Returns all of the broker's clients, consumers first. A caller without the view right on all
   * queues gets only its own.
   */
  public List<ConnectedClient> listClients() {
    Caller caller = Caller.of(context);
    try (var rpcClient = new BrokerRpcClient(brokerClient)) {
      return ClientConnectionInfo.decode(rpcClient.sendRequest(BrokerCommand.ListClients::new))
          .stream()
          .filter(
              client -> caller.hasRightOnAll(Right.VIEW) || client.userName().equals(caller.name()))
          .map(ConnectedClient::of)
          .toList();
    }
  }
}
