package io.waybill.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A Waybill server with a temporary data directory, started through {@code ./run --no-build}. */
public final class Server implements AutoCloseable {
  /** The administrator's user name. */
  public static final String USER = "admin";

  /** The password of {@link #USER}, unless a setting replaces it. */
  public static final String PASSWORD = "test-password";

  private static final Duration TIMEOUT = Duration.ofMinutes(4);

  private final Path directory = Directories.createTemporary("waybill server ");
  private final Map<String, String> settings = new HashMap<>();
  private final Thread shutdownHook = new Thread(this::killAndDelete);
  private final List<String> options = new ArrayList<>(List.of("--no-build"));
  private final int basePortOffset;
  private Path projectRoot = Directories.findProjectRoot();
  private @Nullable Process process;

  /** A server that is not started yet. */
  public Server(int portOffset) {
    basePortOffset = portOffset;
    settings.put("WAYBILL_DATA", getDataDirectory().toString());
    settings.put("WAYBILL_PORT_OFFSET", Integer.toString(basePortOffset));
    settings.put("WAYBILL_ADMIN_PASSWORD", PASSWORD);
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  /** Sets an environment variable for the next start. */
  public Server with(String name, String value) {
    settings.put(name, value);
    return this;
  }

  /** Makes the next start use the build in another checkout. */
  public Server withCheckout(Path otherCheckout) {
    projectRoot = otherCheckout;
    return this;
  }

  /** Keeps the history in this PostgreSQL instead of H2. */
  public Server with(Postgres postgres) {
    return with("WAYBILL_DB_URL", postgres.getUrl())
        .with("WAYBILL_DB_USER", Postgres.USER)
        .with("WAYBILL_DB_PASSWORD", postgres.getPassword());
  }

  /** Starts with {@code --demo}. */
  public Server asDemo() {
    options.add("--demo");
    return this;
  }

  /** Starts, or restarts on the same data, and waits until the server is ready. */
  public Server start() {
    launch();
    return awaitReady();
  }

  /** Waits until the latest {@link #launch} is ready. */
  public Server awaitReady() {
    awaitWhileRunning("server startup", () -> readOutput().contains("Waybill is ready"));
    return this;
  }

  /** Makes it a cluster's external broker, with no WildFly. */
  Server asBroker() {
    options.add("--broker");
    return this;
  }

  /** Starts without waiting. */
  public Process launch() {
    var processBuilder = new ProcessBuilder(projectRoot.resolve("run").toString());
    processBuilder.command().addAll(options);
    processBuilder.environment().keySet().removeIf(name -> name.startsWith("WAYBILL_"));
    processBuilder.environment().putAll(settings);
    try {
      process =
          processBuilder
              .redirectErrorStream(true)
              .redirectOutput(directory.resolve("output").toFile())
              .start();
      return process;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills the JVM with SIGKILL. */
  public void kill() {
    requireProcess().destroyForcibly().onExit().join();
  }

  /** Shuts the JVM down gracefully, as Ctrl-C does. */
  public void stop() {
    requireProcess().destroy();
    await("server shutdown").atMost(TIMEOUT).until(() -> !requireProcess().isAlive());
  }

  /**
   * Writes a file to the deployments directory. If the server is running, waits until it is
   * deployed.
   */
  public void deploy(String name, byte[] content) {
    Path file = getDeploymentPath(name);
    try {
      Files.createDirectories(file.getParent());
      if (Files.exists(file)) {
        undeploy(name);
      }
      Files.deleteIfExists(getDeploymentPath(name + ".failed"));
      Files.deleteIfExists(getDeploymentPath(name + ".undeployed"));
      Files.move(Files.write(directory.resolve(name), content), file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (isRunning()) {
      awaitWhileRunning("deployment of " + name, () -> isDeployed(name));
    }
  }

  /**
   * Removes a file from the deployments directory. If the server is running, waits until it is
   * undeployed.
   */
  public void undeploy(String name) {
    Directories.deleteRecursively(getDeploymentPath(name));
    if (isRunning()) {
      awaitWhileRunning(
          "undeployment of " + name, () -> !Files.exists(getDeploymentPath(name + ".deployed")));
    }
  }

  private boolean isDeployed(String name) throws IOException {
    Path failed = getDeploymentPath(name + ".failed");
    if (Files.exists(failed) && Files.size(failed) > 0) {
      throw new IllegalStateException(name + " was not deployed: " + Files.readString(failed));
    }
    return Files.exists(getDeploymentPath(name + ".deployed"));
  }

  private Path getDeploymentPath(String name) {
    return getDataDirectory().resolve("deployments").resolve(name);
  }

  private void awaitWhileRunning(String description, Callable<Boolean> condition) {
    await(description)
        .atMost(TIMEOUT)
        .pollInSameThread()
        .until(() -> !isRunning() || condition.call());
    if (!isRunning()) {
      throw new IllegalStateException(
          "The server exited during " + description + ":\n" + readOutput());
    }
  }

  /** Returns the output of the latest start: its address, warnings and errors. */
  public String readOutput() {
    try {
      return new String(Files.readAllBytes(directory.resolve("output")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Its {@code WAYBILL_DATA}. */
  public Path getDataDirectory() {
    return directory.resolve("data");
  }

  /** The JVM's process id. */
  public long getPid() {
    return requireProcess().pid();
  }

  /** Returns the JVM's resident set size in bytes. */
  public long getResidentBytes() {
    return Long.parseLong(
            CommandRunner.runCommand(List.of("ps", "-o", "rss=", "-p", Long.toString(getPid())))
                .strip())
        << 10;
  }

  /** The port of the pages, REST and remote EJB. */
  public int getHttpPort() {
    return 8080 + basePortOffset;
  }

  /** The port of core and STOMP. */
  public int getBrokerPort() {
    return 61616 + basePortOffset;
  }

  /** The address of a path such as {@code /waybill/api/queues}. */
  public URI resolveUri(String path) {
    return URI.create("http://127.0.0.1:" + getHttpPort() + path);
  }

  /** The URL for an Artemis client. */
  public String getBrokerUrl() {
    return "tcp://127.0.0.1:" + getBrokerPort();
  }

  private boolean isRunning() {
    return process != null && process.isAlive();
  }

  private Process requireProcess() {
    return Objects.requireNonNull(process, "The server was never started.");
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
    killAndDelete();
  }

  private void killAndDelete() {
    if (isRunning()) {
      kill();
    }
    Directories.deleteRecursively(directory);
  }
}
