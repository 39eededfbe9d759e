package io.waybill.bench;

import io.waybill.bench.client.ServerEndpoints;
import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.peer.PeerSystem;
import io.waybill.bench.scenario.BenchAppClient;
import io.waybill.testbed.Archives;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Runs a Waybill server with the benchmark application for the duration of a set of measurements.
 */
record BenchServer(
    int portOffset,
    Postgres postgres,
    String systemName,
    Consumer<Server> configuration,
    Predicate<String> isEntryExcluded) {
  private static final String APPLICATION = "waybill-bench.war";

  interface MeasurementTask {
    void run(BenchAppClient app, ServerEndpoints endpoints) throws Exception;
  }

  BenchServer(int portOffset, Postgres postgres, boolean onH2) {
    this(
        portOffset,
        postgres,
        onH2 ? ResultTable.ON_H2 : ResultTable.WAYBILL,
        onH2 ? _ -> {} : server -> server.with(postgres),
        _ -> false);
  }

  /**
   * Returns a server of the build in {@code checkout}, with a database of its own. Its application
   * lacks the classes that need a recent API or Waybill's internal classes.
   */
  static BenchServer forComparison(
      int portOffset, Postgres postgres, String systemName, Path checkout) throws SQLException {
    String url = postgres.createDatabase("history_" + portOffset);
    return new BenchServer(
        portOffset,
        postgres,
        systemName,
        server ->
            server
                .withCheckout(checkout.toAbsolutePath())
                .with(postgres)
                .with("WAYBILL_DB_URL", url),
        entry -> entry.contains("/app/scheduling/") || entry.contains("/app/Synthetic"));
  }

  /** Takes the measurements, and then checks the history's rows. */
  void runAndVerify(ResultTable table, MeasurementTask task) throws Exception {
    runWithoutVerifying(
        table,
        (app, endpoints) -> {
          task.run(app, endpoints);
          app.checkRows();
        });
  }

  void runWithoutVerifying(ResultTable table, MeasurementTask task) throws Exception {
    try (var server = new Server(portOffset)) {
      configuration.accept(server);
      long launchNanos = System.nanoTime();
      server.with("WAYBILL_JAVA_OPTS", getJvmOptions()).start();
      table.addValue("first-start", systemName, "s", (System.nanoTime() - launchNanos) / 1e9);
      try {
        server.deploy(
            APPLICATION, Archives.readArchive("bench/target/" + APPLICATION, isEntryExcluded));
        var endpoints =
            new ServerEndpoints(
                server.resolveUri("/"),
                URI.create(server.getBrokerUrl()),
                Server.USER,
                Server.PASSWORD);
        var app = new BenchAppClient(endpoints);
        table.addValue("idle-heap", systemName, "MB", app.queryNumbers("jvm/heap").get(0) / 1e6);
        table.addValue("idle-resident", systemName, "MB", server.getResidentBytes() / 1e6);
        task.run(app, endpoints);
        // A clean stop lets a flight recording be written.
        server.stop();
      } finally {
        server.readOutput().lines().forEach(line -> System.err.println("server: " + line));
      }
    }
  }

  private String getJvmOptions() {
    List<String> options = new ArrayList<>(PeerSystem.JVM_OPTIONS);
    // A datasource file can read system properties, but not the environment.
    PeerSystem.getDatabaseSettings(postgres)
        .forEach((name, value) -> options.add("-D" + name + "=" + value));
    options.add(System.getenv().getOrDefault("WAYBILL_JAVA_OPTS", ""));
    return String.join(" ", options);
  }
}
