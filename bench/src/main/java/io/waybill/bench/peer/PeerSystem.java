package io.waybill.bench.peer;

import io.waybill.bench.measure.ResultTable;
import io.waybill.bench.measure.Round;
import io.waybill.bench.measure.RoundTiming;
import io.waybill.testbed.Postgres;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The peers, and how each is started. */
public enum PeerSystem {
  /** Keeps no history. */
  DB_SCHEDULER("db-scheduler"),
  /** Keeps a history. */
  JOBRUNR("JobRunr"),
  /** The peer for workflows. */
  DBOS("DBOS");

  /** The heap and collector of every measured JVM. */
  public static final List<String> JVM_OPTIONS = List.of("-Xms2g", "-Xmx2g", "-XX:+UseParallelGC");

  private final String title;

  PeerSystem(String title) {
    this.title = title;
  }

  /** The settings through which the peers and the transactional workers reach PostgreSQL. */
  public static Map<String, String> getDatabaseSettings(Postgres postgres) {
    return Map.of(
        "BENCH_DB_URL",
        postgres.getUrl(),
        "BENCH_DB_USER",
        Postgres.USER,
        "BENCH_DB_PASSWORD",
        postgres.getPassword());
  }

  /** Measures the peer in a new JVM. */
  public void measure(Postgres postgres, RoundTiming timing, ResultTable table)
      throws IOException, InterruptedException {
    var builder =
        new ProcessBuilder(createCommand(timing)).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(getDatabaseSettings(postgres));
    Process process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    Map<String, List<Round>> rounds = new LinkedHashMap<>();
    try (BufferedReader output = process.inputReader()) {
      output
          .lines()
          .map(line -> line.split(" ", -1))
          .forEach(fields ->
              rounds
                  .computeIfAbsent(fields[0], scenario -> new ArrayList<>())
                  .add(
                      new Round(
                          Integer.parseInt(fields[1]),
                          Duration.ofNanos(Long.parseLong(fields[2])),
                          Stream.of(fields).skip(3).map(Long::valueOf).toList())));
      if (process.waitFor() != 0) {
        throw new IllegalStateException(title + " failed; its error is above");
      }
    } finally {
      process.destroyForcibly();
    }
    rounds.forEach((scenario, measured) -> table.add(scenario, title, measured));
  }

  private List<String> createCommand(RoundTiming timing) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            PeerMain.class.getName(),
            name(),
            timing.name()));
    return command;
  }
}
