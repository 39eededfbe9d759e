package io.waybill.campaign.environment;

import io.waybill.campaign.app.AppendLog;
import io.waybill.campaign.check.TrialLogs;
import io.waybill.testbed.Archives;
import io.waybill.testbed.Cluster;
import io.waybill.testbed.Directories;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The processes under test. The application's own table is always in PostgreSQL. */
public final class TestEnvironment implements AutoCloseable {
  /** How Waybill is set up. */
  public enum Topology {
    /** One server, with its history in the embedded database. */
    H2,
    /** One server, with its history in PostgreSQL. */
    SERVER,
    /** Two nodes and an external broker. */
    CLUSTER
  }

  private static final String APPLICATION = "waybill-campaign.war";
  // A process that is killed every few seconds gains nothing from the optimising compiler.
  private static final String JAVA_OPTIONS =
      "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m";

  public final Path logDirectory;
  public final Postgres postgres;
  public final List<Server> nodes;
  private final @Nullable Cluster cluster;
  private final Set<Server> nodesWithOptionalWorker = new HashSet<>();

  /** Creates the processes, and starts only PostgreSQL. Earlier trial logs are removed. */
  public TestEnvironment(Topology topology, int portOffset, String javaOptions, Path logDirectory)
      throws IOException {
    this.logDirectory = Files.createDirectories(logDirectory).toAbsolutePath();
    for (TrialLogs file : TrialLogs.values()) {
      Files.write(file.resolveIn(logDirectory), new byte[0]);
    }
    if (topology == Topology.CLUSTER) {
      nodes = List.of(new Server(portOffset), new Server(portOffset + 1));
      cluster =
          new Cluster(
              new Server(portOffset + 2)
                  .with("WAYBILL_JAVA_OPTS", JAVA_OPTIONS + " " + javaOptions),
              nodes);
      postgres = cluster.getPostgres();
      redirectLogs(cluster.getBroker(), "broker");
    } else {
      cluster = null;
      postgres = Postgres.start();
      nodes =
          List.of(
              topology == Topology.H2
                  ? new Server(portOffset)
                  : new Server(portOffset).with(postgres));
    }
    for (Server node : nodes) {
      redirectLogs(node, "node-" + (nodes.indexOf(node) + 1));
      node.with(
              "WAYBILL_JAVA_OPTS",
              String.join(" ", JAVA_OPTIONS, getDatabaseOptions(), javaOptions))
          .with("CAMPAIGN_WORK", TrialLogs.WORK.resolveIn(this.logDirectory).toString());
    }
  }

  // A data source file can read system properties, but not the environment.
  private String getDatabaseOptions() {
    return "-Deffects.url=%s -Deffects.user=%s -Deffects.password=%s"
        .formatted(postgres.getUrl("effects"), Postgres.USER, postgres.getPassword());
  }

  private void redirectLogs(Server process, String name) throws IOException {
    Path logs = logDirectory.resolve(name);
    if (Files.exists(logs)) {
      Directories.deleteRecursively(logs);
    }
    Files.createSymbolicLink(
        Files.createDirectories(process.getDataDirectory()).resolve("log"),
        Files.createDirectory(logs));
  }

  /** Starts everything, and creates the queues. */
  public void start() throws IOException, InterruptedException, SQLException {
    postgres.createDatabase("effects");
    try (Connection connection = connectToEffectDatabase();
        var statement = connection.createStatement()) {
      statement.execute("create table effect (author text, job integer)");
    }
    for (Server node : nodes) {
      deploy(node, false);
    }
    if (cluster == null) {
      nodes.getFirst().start();
    } else {
      cluster.start();
    }
    try (var queues = new AppendLog(TrialLogs.QUEUES.resolveIn(logDirectory))) {
      for (TrialQueue queue : TrialQueue.values()) {
        createHttpClient().callApi("PUT", "/queues/" + queue.queue, queue.settings);
        queues.appendLine(
            queue.queue, queue.source, queue.guarantee, queue.repeatsPerCrash, queue.rules);
      }
    }
  }

  /** Replaces the node's deployment, and adds or removes the optional worker. */
  public void redeploy(Server node) throws IOException {
    boolean withOptionalWorker = !nodesWithOptionalWorker.remove(node);
    if (withOptionalWorker) {
      nodesWithOptionalWorker.add(node);
    }
    deploy(node, withOptionalWorker);
  }

  /** Ensures that a node has the optional worker. */
  public void deployOptionalWorker() throws IOException {
    if (nodesWithOptionalWorker.isEmpty()) {
      redeploy(nodes.getFirst());
    }
  }

  private void deploy(Server node, boolean withOptionalWorker) throws IOException {
    node.deploy(
        APPLICATION,
        Archives.readArchive(
            "campaign/target/" + APPLICATION,
            entry -> !withOptionalWorker && entry.endsWith("/OptionalWorker.class")));
  }

  public NodeHttpClient selectRandomNode() {
    return new NodeHttpClient(nodes.get(ThreadLocalRandom.current().nextInt(nodes.size())));
  }

  public NodeHttpClient createHttpClient() {
    return new NodeHttpClient(nodes.getFirst());
  }

  /** Returns the process that runs the broker. */
  public Server getBroker() {
    return cluster == null ? nodes.getFirst() : cluster.getBroker();
  }

  Connection connectToEffectDatabase() throws SQLException {
    return DriverManager.getConnection(
        postgres.getUrl("effects"), Postgres.USER, postgres.getPassword());
  }

  @Override
  public void close() {
    if (cluster == null) {
      nodes.getFirst().close();
      postgres.close();
    } else {
      cluster.close();
    }
  }
}
