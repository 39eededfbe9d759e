package io.waybill.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** WildFly as it is downloaded, started by its own script, with one application user. */
final class StockWildFly implements AutoCloseable {
  static final String USER = "clerk";
  static final String PASSWORD = "neighbour-password";

  private static final Duration TIMEOUT = Duration.ofMinutes(4);

  /** A command's exit status and output. */
  record CommandResult(int status, String output) {
    String assertSuccess() {
      assertThat(status).as(output).isZero();
      return output;
    }
  }

  final Path home;
  final int offset;
  private Process process;

  StockWildFly(Path directory, int offset) throws IOException {
    this.offset = offset;
    String zip = System.getProperty("wildfly.zip");
    runCommand(directory, Path.of(System.getProperty("java.home"), "bin/jar").toString(), "xf", zip)
        .assertSuccess();
    try (var unpacked = Files.newDirectoryStream(directory, "wildfly-*")) {
      home = Files.move(unpacked.iterator().next(), directory.resolve("my wildfly"));
    }
    String digest =
        runCommand(
                directory,
                "sh",
                "-c",
                "printf %s " + USER + ":ApplicationRealm:" + PASSWORD + " | md5sum")
            .assertSuccess();
    Files.writeString(
        resolveFile("configuration/application-users.properties"),
        "#$REALM_NAME=ApplicationRealm$\n" + USER + "=" + digest.substring(0, 32) + "\n");
    Files.writeString(
        resolveFile("configuration/application-roles.properties"), USER + "=guest,admin\n");
  }

  static CommandResult runCommand(Path directory, String... command) throws IOException {
    Process process = createProcessBuilder(directory, List.of(command)).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new CommandResult(process.onExit().join().exitValue(), output);
  }

  private static ProcessBuilder createProcessBuilder(Path directory, List<String> command) {
    var builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.matches("WAYBILL_.*|JBOSS_.*|JAVA_OPTS"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder;
  }

  /** Resolves a file in the server's standalone directory. */
  Path resolveFile(String name) {
    return home.resolve("standalone").resolve(name);
  }

  void addDeployment(Archive<?> application) {
    application
        .as(ZipExporter.class)
        .exportTo(resolveFile("deployments/" + application.getName()).toFile());
  }

  /** Returns once every deployment has succeeded or failed. */
  void start() throws IOException {
    start(Map.of());
  }

  /** Like {@link #start()}, with additional environment variables. */
  void start(Map<String, String> environment) throws IOException {
    var start =
        createProcessBuilder(
            home,
            List.of(
                "sh",
                "bin/standalone.sh",
                "-c",
                "standalone-full.xml",
                "-Djboss.socket.binding.port-offset=" + offset));
    start.environment().putAll(environment);
    start.environment().put("JBOSS_JAVA_SIZING", "-Xmx512m -XX:TieredStopAtLevel=1");
    process = start.redirectOutput(resolveFile("output").toFile()).start();
    await()
        .atMost(TIMEOUT)
        .until(() -> !process.isAlive() || output().matches("(?s).*WFLYSRV002[56].*"));
    assertThat(process.isAlive()).as(output()).isTrue();
  }

  /** Returns the output of the latest start. */
  String output() throws IOException {
    return new String(Files.readAllBytes(resolveFile("output")), UTF_8);
  }

  URI resolveUri(String path) {
    return URI.create("http://127.0.0.1:" + (8080 + offset) + path);
  }

  void stop() {
    process.descendants().forEach(ProcessHandle::destroy);
    await().atMost(TIMEOUT).until(() -> !process.isAlive());
  }

  @Override
  public void close() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }
}
