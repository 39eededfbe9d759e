package io.waybill.backup;

import io.waybill.testbed.Directories;
import io.waybill.testbed.Postgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * An archive of the data directory that a release left after {@code kill -9}.
 *
 * @param database {@code h2} or {@code postgresql}
 */
record FormatFixture(int formatVersion, String database) {
  /** The {@link FixtureManifest}, in the root of the archive. */
  static final String MANIFEST_FILE = "manifest.json";

  private static final String DUMP_FILE = "history.sql";

  /** The OpenAPI document of the last release. */
  static Path resolveOpenApiSnapshot() {
    return Directories.findProjectRoot().resolve("ear/src/test/formats/released-openapi.yaml");
  }

  /** Leaves out the files that each start writes again: logs, process ids and deployments. */
  void createFrom(Path dataDirectory) throws Exception {
    Files.createDirectories(resolveArchive().getParent());
    ShellCommands.runCommand(
        dataDirectory,
        Map.of(),
        "tar",
        "-czf",
        resolveArchive().toString(),
        "--owner=0",
        "--group=0",
        "--numeric-owner",
        "--exclude=./.server*",
        "--exclude=./server.pid",
        "--exclude=./log",
        "--exclude=./deployments",
        "--exclude=./store/content",
        "--exclude=*.trace.db",
        ".");
  }

  void extractTo(Path dataDirectory) throws Exception {
    Files.createDirectories(dataDirectory);
    ShellCommands.runCommand(dataDirectory, Map.of(), "tar", "-xzf", resolveArchive().toString());
  }

  /** Dumps plain SQL, because a custom-format dump needs a pg_restore at least as new. */
  static void dumpDatabase(Postgres postgres, Path dataDirectory) throws Exception {
    runClient(postgres, dataDirectory, "pg_dump", "--no-owner");
  }

  static void restoreDatabase(Postgres postgres, Path dataDirectory) throws Exception {
    runClient(postgres, dataDirectory, "psql", "--set=ON_ERROR_STOP=1");
  }

  private static void runClient(Postgres postgres, Path directory, String program, String option)
      throws Exception {
    ShellCommands.runCommand(
        directory,
        Map.of("PGUSER", Postgres.USER, "PGPASSWORD", postgres.getPassword()),
        program,
        option,
        "--file=" + DUMP_FILE,
        "--dbname=" + postgres.getUrl().substring("jdbc:".length()));
  }

  private Path resolveArchive() {
    return Directories.findProjectRoot()
        .resolve("ear/src/test/formats/v%d/%s.tar.gz".formatted(formatVersion, database));
  }
}
