package io.waybill.testbed;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A temporary PostgreSQL instance on a free loopback port, with default durability. */
public final class Postgres implements AutoCloseable {
  /** The owner of every database. */
  public static final String USER = "waybill";

  private static final boolean RUNS_AS_ROOT = System.getProperty("user.name").equals("root");

  private final Path binDirectory = findBinDirectory();
  private final Path directory = Directories.createTemporary("waybill-postgres");
  private final Path dataDirectory = directory.resolve("cluster");
  private final String password = UUID.randomUUID().toString();
  private final int port = findFreePort();
  private final Thread shutdownHook = new Thread(this::stopAndDelete);

  private Postgres() {}

  /**
   * Creates and starts an instance. Each setting is a line of postgresql.conf, such as {@code
   * work_mem=8MB}.
   */
  public static Postgres start(String... settings) {
    var postgres = new Postgres();
    Runtime.getRuntime().addShutdownHook(postgres.shutdownHook);
    try {
      postgres.initializeDatabase(settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    postgres.restart();
    return postgres;
  }

  private void initializeDatabase(String... settings) throws IOException {
    Path passwordFile = Files.writeString(directory.resolve("password"), password);
    if (RUNS_AS_ROOT) {
      CommandRunner.runCommand(List.of("chown", "-R", "nobody", directory.toString()));
    }
    runProgram(
        "initdb",
        "--no-sync",
        "--encoding=UTF8",
        "--locale=C",
        "--auth=scram-sha-256",
        "--username=" + USER,
        "--pwfile=" + passwordFile);
    var lines =
        new ArrayList<>(
            List.of(
                "port=" + port,
                "listen_addresses='127.0.0.1'",
                "unix_socket_directories=''",
                "max_prepared_transactions=100"));
    lines.addAll(List.of(settings));
    Files.write(dataDirectory.resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
  }

  /** The JDBC URL of the first database. */
  public String getUrl() {
    return getUrl("postgres");
  }

  /** The JDBC URL of any database. */
  public String getUrl(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
  }

  /** Creates another database and returns its JDBC URL. */
  public String createDatabase(String name) throws SQLException {
    try (Connection connection = connect();
        var statement = connection.createStatement()) {
      statement.execute("create database " + statement.enquoteIdentifier(name, true));
    }
    return getUrl(name);
  }

  /** The password of {@link #USER}. */
  public String getPassword() {
    return password;
  }

  /** A new connection to the first database. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(getUrl(), USER, password);
  }

  /** Stops immediately, to simulate a crash. */
  public void crash() {
    runProgram("pg_ctl", "--mode=immediate", "stop");
  }

  /** Starts again after a {@link #crash}. */
  public void restart() {
    runProgram("pg_ctl", "--log=" + directory.resolve("log"), "start");
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
    stopAndDelete();
  }

  private void stopAndDelete() {
    if (Files.exists(dataDirectory.resolve("postmaster.pid"))) {
      crash();
    }
    Directories.deleteRecursively(directory);
  }

  private void runProgram(String program, String... arguments) {
    // PostgreSQL refuses to run as root.
    var command =
        new ArrayList<String>(RUNS_AS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.addAll(List.of(binDirectory.resolve(program).toString(), "--pgdata=" + dataDirectory));
    command.addAll(List.of(arguments));
    CommandRunner.runCommand(command);
  }

  private static Path findBinDirectory() {
    Stream<File> pathDirectories =
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
            .map(File::new);
    Stream<File> debianDirectories =
        Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
            .flatMap(Arrays::stream)
            .sorted(Comparator.reverseOrder())
            .map(version -> new File(version, "bin"));
    return Stream.concat(debianDirectories, pathDirectories)
        .filter(candidate -> new File(candidate, "initdb").canExecute())
        .findFirst()
        .orElseThrow(() ->
            new IllegalStateException(
                "Install PostgreSQL's server, and put its initdb on the PATH."))
        .toPath();
  }

  private static int findFreePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
