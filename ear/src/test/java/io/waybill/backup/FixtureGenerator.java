package io.waybill.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Postgres;
import io.waybill.testbed.Server;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.junit.jupiter.api.Test;

/** Writes a format version's fixtures with a built release. See docs/contributing.md. */
class FixtureGenerator {
  private final Path releaseDirectory = Path.of(requireVariable("WAYBILL_RELEASE_DIRECTORY"));
  private final int formatVersion = Integer.parseInt(requireVariable("WAYBILL_FORMAT_VERSION"));

  @Test
  void writeH2Fixture() throws Exception {
    try (Server server = createServer().start()) {
      Files.writeString(
          FormatFixture.resolveOpenApiSnapshot(), OpenApiCompatibilityIT.fetchDocument(server));
      var writer = new FixtureWriter(server, 18471);
      writer.writeRecords();
      server.kill();
      writeArchive(server, writer, "h2");
    }
  }

  @Test
  void writePostgresqlFixture() throws Exception {
    try (Postgres postgres = Postgres.start();
        Server server = createServer().with(postgres).start()) {
      var writer = new FixtureWriter(server, 18472);
      writer.writeRecords();
      postgres.crash();
      writer.writeLedgerEvents();
      server.kill();
      postgres.restart();
      FormatFixture.dumpDatabase(postgres, server.getDataDirectory());
      writeArchive(server, writer, "postgresql");
    }
  }

  private Server createServer() {
    Server server =
        TestServers.createDedicated()
            .withCheckout(releaseDirectory)
            .with(
                "WAYBILL_JAVA_OPTS",
                "-XX:TieredStopAtLevel=1 -Djboss.node.name=fixture -Dwaybill.broker-memory-bytes=4000000");
    TestArchives.deploy(
        server,
        TestArchives.createWar("fixture", BlockingWorker.class, BlockingXaResource.class)
            .setManifest(new StringAsset("Dependencies: org.jboss.jboss-transaction-spi\n")));
    return server;
  }

  private void writeArchive(Server server, FixtureWriter writer, String database) throws Exception {
    writer.createManifest().writeTo(server.getDataDirectory());
    var fixture = new FormatFixture(formatVersion, database);
    fixture.createFrom(server.getDataDirectory());

    Path extracted = server.getDataDirectory().resolveSibling("extracted");
    fixture.extractTo(extracted);
    // A host name of a few letters would match random bytes.
    List<String> localNames =
        Stream.of(
                InetAddress.getLocalHost().getHostName(),
                server.getDataDirectory().getParent().toString(),
                releaseDirectory.toString())
            .filter(name -> name.length() > 4)
            .toList();
    try (var paths = Files.walk(extracted)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        // The broker stores strings as UTF-16.
        String content = Files.readString(file, ISO_8859_1).replace("\0", "");
        for (String localName : localNames) {
          assertThat(content.contains(localName)).as("%s contains %s", file, localName).isFalse();
        }
      }
    }
  }

  private static String requireVariable(String name) {
    return Objects.requireNonNull(System.getenv(name), "Set the environment variable " + name);
  }
}
