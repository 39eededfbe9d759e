package io.waybill.testbed;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * One PostgreSQL instance, one external broker and several nodes. Each server can be killed,
 * stopped and restarted independently.
 */
public final class Cluster implements AutoCloseable {
  private final String nodePassword = UUID.randomUUID().toString();
  private final Postgres postgres = Postgres.start();
  private final List<Server> brokers = new ArrayList<>();
  private final List<Server> nodes = new ArrayList<>();

  /** Starts PostgreSQL, and makes the first server the broker and the others nodes. */
  public Cluster(Server broker, List<Server> nodes) {
    this(List.of(broker), nodes);
  }

  /** Like the other constructor, for one broker or a pair that shares one store. */
  public Cluster(List<Server> brokers, List<Server> nodes) {
    this.brokers.addAll(brokers);
    this.nodes.addAll(nodes);
    String store = brokers.getFirst().getDataDirectory().resolve("store").toString();
    for (Server broker : brokers) {
      broker.asBroker().with("WAYBILL_NODE_PASSWORD", nodePassword);
      broker.with("WAYBILL_BROKER_STORE", store);
    }
    for (Server node : nodes) {
      node.with(postgres)
          .with("WAYBILL_BROKER_URL", getBrokerUrl())
          .with("WAYBILL_NODE_PASSWORD", nodePassword)
          .with("WAYBILL_NODE_NAME", getNodeName(node));
    }
  }

  /** Starts the first broker, and then all nodes at once. A second broker is not started. */
  public Cluster start() {
    getBroker().start();
    nodes.forEach(Server::launch);
    nodes.forEach(Server::awaitReady);
    return this;
  }

  /** Returns the first broker. External JMS and STOMP clients connect to it. */
  public Server getBroker() {
    return brokers.getFirst();
  }

  /** The nodes' {@code WAYBILL_BROKER_URL}. */
  public String getBrokerUrl() {
    return String.join(",", brokers.stream().map(Server::getBrokerUrl).toList());
  }

  /** Returns the nodes in constructor order. */
  public List<Server> getNodes() {
    return List.copyOf(nodes);
  }

  /** Returns the node's name, as recorded in a job's attempts. */
  public String getNodeName(Server node) {
    return "node-" + (nodes.indexOf(node) + 1);
  }

  /** The database of the history. */
  public Postgres getPostgres() {
    return postgres;
  }

  @Override
  public void close() {
    nodes.forEach(Server::close);
    // The first broker's directory contains the store, so it is closed last.
    brokers.reversed().forEach(Server::close);
    postgres.close();
  }
}
