package io.waybill.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The start script. Every test server's data directory has a space in its name. */
class RunIT {
  @Test
  void generatedPasswordIsShownOnceAndKeepsWorking() {
    try (Server server = TestServers.createDedicated().with("WAYBILL_ADMIN_PASSWORD", "").start()) {
      String password =
          Pattern.compile("with the password (\\w+)")
              .matcher(server.readOutput())
              .results()
              .findFirst()
              .orElseThrow()
              .group(1);

      server.stop();
      server.start();

      assertThat(server.readOutput())
          .contains(server.resolveUri("/waybill/").toString())
          .doesNotContain(password);
      assertThat(server.getDataDirectory().resolve("first-password")).doesNotExist();
      var queues = HttpRequest.newBuilder(server.resolveUri("/waybill/api/queues"));
      RestClient.send(
              queues.header(
                  "Authorization", RestClient.createBasicAuthHeader(Server.USER, password)))
          .assertSuccess();
    }
  }

  @Test
  void unrecoveredTransactionInTheFileStoreStopsTheStart() throws IOException {
    try (Server server = TestServers.createDedicated()) {
      Path log = server.getDataDirectory().resolve("store/tx-object-store");
      Path decisions = log.resolve("ShadowNoFileLockStore/defaultStore/StateManager/BasicAction");
      Files.createFile(Files.createDirectories(decisions).resolve("decision"));
      assertThatThrownBy(server::start)
          .hasMessageContaining("XA transactions that are not recovered");
      assertThat(log.resolve("HornetqObjectStore")).doesNotExist();
    }
    assertThat(
            TestServers.getShared()
                .getDataDirectory()
                .resolve("store/tx-object-store/HornetqObjectStore"))
        .exists();
  }

  @Test
  void portInUseIsNamed() throws IOException {
    try (Server server = TestServers.createDedicated();
        var other = new ServerSocket(server.getBrokerPort(), 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(server::start)
          .hasMessageContaining("port " + other.getLocalPort() + ", for the broker, is in use");
    }
  }

  @Test
  void secondServerOnTheSameDataIsRejected() {
    Server first = TestServers.getShared();
    try (Server second =
        TestServers.createDedicated().with("WAYBILL_DATA", first.getDataDirectory().toString())) {
      assertThatThrownBy(second::start)
          .hasMessageContaining("process " + first.getPid() + " already runs");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "WAYBILL_PORT_OFFSET, ten, use an integer",
    "WAYBILL_PORT_OFFSET, 4000, from 0 to 3919",
    "WAYBILL_DB_URL, mysql://127.0.0.1/jobs, jdbc:postgresql://",
    "WAYBILL_DATA, /dev/null/data, not a writable directory"
  })
  void invalidSettingIsNamed(String name, String value, String expectedMessage) {
    try (Server server = TestServers.createDedicated().with(name, value)) {
      assertThatThrownBy(server::start).hasMessageContainingAll(name, expectedMessage);
    }
  }
}
