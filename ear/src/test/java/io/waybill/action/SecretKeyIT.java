package io.waybill.action;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.account.Certificates;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Directories;
import io.waybill.testbed.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/backup.md, and restores first without the key and then with it. */
class SecretKeyIT {
  private static final String VERSION_1_ROWS =
      """
      insert into target (name, settings) values
        ('old-hook', '{"type":"http","url":"http://127.0.0.1:9/s3cret"}'),
        ('old-link', '{"host":"far.invalid","queue":"inbox","type":"forward"}')
      """;

  @TempDir Path backupDirectory;
  @TempDir Path keyDirectory;

  @Test
  void backupHoldsNoKeyAndARestoreWithoutItReportsTheCause() throws Exception {
    try (Server original = TestServers.createDedicated();
        Server restored = TestServers.createDedicated()) {
      var rest = new RestClient(original.start());
      String settings = "{\"type\": \"http\", \"method\": \"GET\", \"url\": \"%s?key=s3cret\"}";
      rest.put("/targets/shop", settings.formatted(restored.resolveUri("/waybill/health/ready")))
          .assertSuccess();
      rest.put("/targets/unused", settings.formatted("http://127.0.0.1:9/")).assertSuccess();
      rest.put("/queues/hooks", "{\"maxAttempts\": 1}").assertSuccess();
      original.stop();
      runDocumentedCommand("tar -czf", original);
      runDocumentedCommand("cp -p \"$WAYBILL_DATA", original);
      runDocumentedCommand("mkdir", restored);
      String key = Files.readString(keyDirectory.resolve("waybill-secret-key"));
      var search = new ProcessBuilder("grep", "-rlF", "-e", key, "-e", "s3cret", ".");
      assertThat(search.directory(restored.getDataDirectory().toFile()).start().waitFor())
          .isEqualTo(1);
      try (Connection database = openDatabase(restored);
          Statement sql = database.createStatement()) {
        sql.execute(VERSION_1_ROWS);
      }

      rest = new RestClient(restored.start());
      String[] cause = {"The target shop cannot be loaded", "WAYBILL_FORMER_SECRET_KEY"};
      assertThat(restored.readOutput()).contains(cause);
      assertThat(rest.get("/health").getText()).contains(cause);
      assertThat(rest.get("/targets/shop").getText()).contains(cause);
      assertThat(runJob(rest).getJson().getString("error")).contains(cause);
      rest.delete("/targets/unused").assertSuccess();
      assertThat(rest.get("/targets/unused").getStatus()).isEqualTo(404);
      restored.stop();
      assertVersion1UrlIsEncrypted(restored);

      restored.with("WAYBILL_FORMER_SECRET_KEY", key).start();
      assertThat(rest.get("/health").getText()).doesNotContain("target");
      assertThat(runJob(rest).getJson().getString("state")).isEqualTo("succeeded");
      assertThat(rest.get("/targets/old-hook").assertSuccess().getText())
          .contains("http://127.0.0.1:9/***");
      assertThat(rest.get("/targets/old-link").assertSuccess().getText())
          .contains("\"security\":\"none\"");
    }
  }

  private static RestResponse runJob(RestClient rest) {
    return rest.post("/queues/hooks/jobs?action=http&property=target=shop&wait=60s")
        .assertSuccess();
  }

  private static void assertVersion1UrlIsEncrypted(Server server) throws SQLException {
    try (Connection database = openDatabase(server);
        Statement sql = database.createStatement();
        ResultSet row = sql.executeQuery("select settings from target where name = 'old-hook'")) {
      assertThat(row.next()).isTrue();
      assertThat(row.getString(1)).startsWith("aes-gcm:");
    }
  }

  private static Connection openDatabase(Server server) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:h2:file:" + server.getDataDirectory().resolve("history/waybill"),
        "waybill",
        "waybill");
  }

  private void runDocumentedCommand(String prefix, Server server) throws Exception {
    String command =
        Files.readAllLines(Directories.findProjectRoot().resolve("docs/backup.md")).stream()
            .filter(line -> line.startsWith(prefix))
            .findFirst()
            .orElseThrow();
    var shell = new ProcessBuilder("sh", "-c", command).directory(backupDirectory.toFile());
    shell.environment().put("WAYBILL_DATA", server.getDataDirectory().toString());
    shell.environment().put("KEY_DIRECTORY", keyDirectory.toString());
    Certificates.runCommand(shell);
  }
}
