package io.waybill.clients;

import static java.util.stream.Collectors.joining;

import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.testbed.CommandRunner;
import io.waybill.testbed.Directories;
import io.waybill.testbed.Server;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The rows of the client matrix. Each library keeps its default connection settings. */
enum ClientLibrary {
  ARTEMIS,
  JBOSS_CLIENT,
  IN_SERVER,
  IN_SERVER_JTA,
  SPRING,
  STOMP_PY,
  STOMPJS;

  static final Path BUILD_DIRECTORY = Directories.findProjectRoot().resolve("ear/target");

  private static final Path CLIENTS_DIRECTORY =
      Directories.findProjectRoot().resolve("ear/src/test/clients");
  private static final Path ARTEMIS_CLASSPATH_FILE =
      BUILD_DIRECTORY.resolve("artemis-client.classpath");

  static void installLibraries() {
    CommandRunner.runCommand(
        List.of(
            "mvn",
            "-B",
            "-q",
            "-f",
            CLIENTS_DIRECTORY.toString(),
            "dependency:build-classpath",
            "-Dmdep.outputFile=" + ARTEMIS_CLASSPATH_FILE));
    CommandRunner.runCommand(
        List.of(
            "npm",
            "ci",
            "--engine-strict",
            "--no-audit",
            "--prefix",
            CLIENTS_DIRECTORY.toString()));
  }

  static void deployServlet(Server server) {
    TestArchives.deploy(
        server,
        TestArchives.createWar("jms-context", JmsContextServlet.class, ClientCommand.class));
  }

  ProtocolClient startClient(Server server) throws IOException {
    return switch (this) {
      case ARTEMIS ->
          startJava(buildArtemisClasspath(), JmsClientMain.class, server.getBrokerUrl());
      case SPRING ->
          startJava(buildArtemisClasspath(), SpringClientMain.class, server.getBrokerUrl());
      case JBOSS_CLIENT ->
          startJava(
              BUILD_DIRECTORY.resolve("wildfly/bin/client/jboss-client.jar")
                  + File.pathSeparator
                  + BUILD_DIRECTORY.resolve("test-classes"),
              JmsClientMain.class,
              "remote+" + server.resolveUri(""));
      case IN_SERVER -> new ServletClient(server.resolveUri("/jms-context/plain"));
      case IN_SERVER_JTA -> new ServletClient(server.resolveUri("/jms-context/jta"));
      case STOMP_PY -> startScript("/usr/bin/python3", "stomp_py_client.py", server);
      case STOMPJS -> startScript("node", "stompjs-client.js", server);
    };
  }

  /** The latest Artemis client, then the tests' classes and Spring without the server's version. */
  private static String buildArtemisClasspath() throws IOException {
    Stream<String> testClasspath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry ->
                entry.matches(
                    ".*(test-classes|/springframework/.*|/micrometer/.*|/commons-logging/.*)"));
    return Stream.concat(Stream.of(Files.readString(ARTEMIS_CLASSPATH_FILE)), testClasspath)
        .collect(joining(File.pathSeparator));
  }

  private static ProtocolClient startJava(String classpath, Class<?> mainClass, String url)
      throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin/java").toString();
    return new ClientProcess(
        List.of(
            java,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            classpath,
            mainClass.getName(),
            url,
            Server.USER,
            Server.PASSWORD));
  }

  private static ProtocolClient startScript(String interpreter, String script, Server server)
      throws IOException {
    return new ClientProcess(
        List.of(
            interpreter,
            CLIENTS_DIRECTORY.resolve(script).toString(),
            Integer.toString(server.getBrokerPort()),
            Server.USER,
            Server.PASSWORD));
  }

  private record ServletClient(URI uri) implements ProtocolClient {
    @Override
    public String executeCommand(String command) {
      return RestClient.send(HttpRequest.newBuilder(uri).POST(BodyPublishers.ofString(command)))
          .assertSuccess()
          .getText();
    }

    @Override
    public void close() {}
  }
}
