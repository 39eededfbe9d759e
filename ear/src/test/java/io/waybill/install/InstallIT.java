package io.waybill.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Queues;
import io.waybill.WaybillException;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.install.StockWildFly.CommandResult;
import io.waybill.testbed.Directories;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.RemoteBeans;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Queue;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive on a WildFly that another application already uses. */
class InstallIT {
  private static final String ARTEMIS_MODULE =
      "modules/system/layers/base/org/apache/activemq/artemis/main/module.xml";

  @TempDir Path directory;
  private Path release;
  private StockWildFly wildfly;

  @BeforeEach
  void unpackTheArchive() throws IOException {
    release = Files.createDirectory(directory.resolve("the release"));
    try (var archives =
        Files.newDirectoryStream(
            Directories.findProjectRoot().resolve("ear/target"), "waybill-*.tar.gz")) {
      StockWildFly.runCommand(
              release, "tar", "xzf", archives.iterator().next().toString(), "--strip-components=1")
          .assertSuccess();
    }
  }

  @Test
  void stockServerIsPreparedUsedAndRestored() throws IOException {
    assertThat(release.resolve("api").toFile().list())
        .contains("waybill-api.jar", "waybill-api-sources.jar", "waybill-api-javadoc.jar");
    assertThat(release.resolve("broker/lib/waybill-broker-plugin.jar")).exists();
    try (var stock = new StockWildFly(directory, TestServers.allocatePortOffset())) {
      wildfly = stock;
      Path config = wildfly.resolveFile("configuration/standalone-full.xml");
      String stockModule = Files.readString(wildfly.home.resolve(ARTEMIS_MODULE));
      wildfly.addDeployment(TestArchives.createWar("neighbour", CoDeployedApplication.class));
      Files.copy(release.resolve("waybill.ear"), wildfly.resolveFile("deployments/waybill.ear"));

      wildfly.start();
      assertThat(wildfly.output())
          .contains("run 'prepare-wildfly WILDFLY_HOME'")
          .doesNotContain("ModuleNotFound", "NoClassDefFound");
      String coDeployedResponse = callCoDeployedApplication();
      assertThat(coDeployedResponse).startsWith(StockWildFly.USER).endsWith("fresh stale");
      assertRejected("is running");
      wildfly.stop();

      String before = Files.readString(config);
      assertRejected("has no broker", "--config", "standalone.xml");
      assertRejected("part of a cluster", "--config=standalone-full-ha.xml");
      assertRejected("--broker-port is \"70000\"", "--broker-port", "70000");
      assertThat(runPrepareScript("--remote-ejb-port", "4447").assertSuccess())
          .contains(
              "Server-wide changes",
              "max-threads: 10 -> 2000",
              "cluster-password: the public default");
      String prepared = Files.readString(config);
      assertThat(runPrepareScript().assertSuccess()).contains("already prepared");
      assertThat(config).hasContent(prepared);
      // A change of options starts again from the stock values, and keeps the other options.
      assertThat(runPrepareScript("--broker-port", "61500").assertSuccess())
          .contains("max-threads: 10 -> 2000", "waybill-remoting");

      Files.deleteIfExists(wildfly.resolveFile("deployments/waybill.ear.failed"));
      wildfly.addDeployment(TestArchives.createWar("shouting", UpperCaseWorker.class));
      wildfly.start();
      assertThat(wildfly.output()).doesNotContain("ERROR");
      assertThat(callCoDeployedApplication()).isEqualTo(coDeployedResponse);
      assertWaybillWorks(Files.readString(wildfly.resolveFile("first-password")).strip());
      assertClosedToTheServersOwnLogins();
      wildfly.stop();

      assertRejected("still deployed", "--undo");
      Files.delete(wildfly.resolveFile("deployments/waybill.ear"));
      runPrepareScript("--undo").assertSuccess();
      assertThat(Files.readString(config)).isEqualToIgnoringWhitespace(before);
      assertThat(wildfly.home.resolve(ARTEMIS_MODULE)).hasContent(stockModule);
      assertThat(wildfly.home.resolve("modules").toFile().list()).containsExactly("system");
      assertThat(runPrepareScript("--undo").assertSuccess()).contains("not prepared");
    }
  }

  @Test
  void emptyDatabasePasswordIsTreatedAsUnset() throws IOException {
    try (var postgres = Postgres.start();
        var stock = new StockWildFly(directory, TestServers.allocatePortOffset())) {
      Path startSettings = stock.home.resolve("bin/standalone.conf");
      String stockSettings = Files.readString(startSettings);
      assertThat(runPrepareScript("--database-url", postgres.getUrl()).assertSuccess())
          .contains("unsets an empty WAYBILL_DB_PASSWORD");
      runPrepareScript().assertSuccess();
      assertThat(Files.readString(startSettings)).containsOnlyOnce("unset WAYBILL_DB_PASSWORD");

      stock.start(Map.of("WAYBILL_DB_PASSWORD", ""));
      assertThat(stock.output())
          .contains("Bound non-transactional data source: java:jboss/datasources/WaybillDS")
          .doesNotContain("WFLYCTL0113");
      stock.stop();

      runPrepareScript("--undo").assertSuccess();
      assertThat(startSettings).hasContent(stockSettings);
    }
  }

  private void assertWaybillWorks(String password) {
    try (var factory = createConnectionFactory();
        JMSContext client = factory.createContext("admin", password)) {
      for (Queue replies :
          List.of(client.createTemporaryQueue(), client.createQueue("waybill-replies.test"))) {
        var reader = client.createConsumer(replies);
        client
            .createProducer()
            .setJMSReplyTo(replies)
            .setProperty("action", "shout")
            .send(JmsClients.createQueue("shouting"), "hello");
        assertThat(reader.receiveBody(String.class, 60_000)).isEqualTo("HELLO");
      }
    }
    var page = HttpRequest.newBuilder(wildfly.resolveUri("/waybill/jobs?state=succeeded"));
    assertThat(
            RestClient.send(
                    page.header(
                        "Authorization", RestClient.createBasicAuthHeader("admin", password)))
                .assertSuccess()
                .getText())
        .contains("2 found");
    assertThat(
            lookUpQueues("remote://127.0.0.1:" + (4447 + wildfly.offset), "admin", password)
                .get("shouting")
                .workers())
        .hasSize(1);
  }

  private void assertClosedToTheServersOwnLogins() {
    try (var factory = createConnectionFactory();
        JMSContext client = factory.createContext(StockWildFly.USER, StockWildFly.PASSWORD)) {
      client.createProducer().send(client.createQueue("jms.queue.DLQ"), "allowed as before");
      assertThatThrownBy(() -> client.createConsumer(JmsClients.createQueue("shouting")))
          .isInstanceOf(JMSSecurityRuntimeException.class);
      assertThatThrownBy(() ->
              factory.createContext("ACTIVEMQ.CLUSTER.ADMIN.USER", "CHANGE ME!!").createProducer())
          .hasMessageContaining("Unable to authenticate cluster user");
    }
    Queues queues =
        lookUpQueues(wildfly.resolveUri("").toString(), StockWildFly.USER, StockWildFly.PASSWORD);
    assertThatThrownBy(() -> queues.pause("shouting")).isInstanceOf(WaybillException.class);
  }

  private static Queues lookUpQueues(String url, String user, String password) {
    return new RemoteBeans(URI.create(url), user, password)
        .lookUp("waybill/waybill-ejb/QueuesBean", Queues.class);
  }

  private ActiveMQConnectionFactory createConnectionFactory() {
    return new ActiveMQConnectionFactory("tcp://127.0.0.1:" + (61500 + wildfly.offset));
  }

  private String callCoDeployedApplication() {
    return RestClient.send(HttpRequest.newBuilder(wildfly.resolveUri("/neighbour/")))
        .assertSuccess()
        .getText();
  }

  private CommandResult runPrepareScript(String... options) throws IOException {
    var command =
        new ArrayList<>(List.of(release.resolve("prepare-wildfly").toString(), "my wildfly"));
    command.addAll(List.of(options));
    return StockWildFly.runCommand(directory, command.toArray(String[]::new));
  }

  private void assertRejected(String reason, String... options) throws IOException {
    CommandResult result = runPrepareScript(options);
    assertThat(result.output()).contains("Nothing was changed", reason);
    assertThat(result.status()).isOne();
  }
}
