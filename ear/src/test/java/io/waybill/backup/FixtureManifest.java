package io.waybill.backup;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a fixture holds, as recorded by the release that wrote it.
 *
 * @param responses the JSON body of each GET path whose answer does not depend on the date
 * @param jobIds the jobs that a test addresses one by one, by role
 * @param outcomes the outcome that each unfinished job must reach
 * @param token the API token of the user {@code till}
 * @param webhookPort the loopback port of the stored HTTP targets
 */
public record FixtureManifest(
    Map<String, String> responses,
    Map<String, String> jobIds,
    List<ExpectedOutcome> outcomes,
    String token,
    int webhookPort) {

  /** A job's final state, and its result if that state is {@code succeeded}. */
  public record ExpectedOutcome(String jobId, String queue, String state, String result) {}

  static FixtureManifest readFrom(Path dataDirectory) throws Exception {
    try (Jsonb jsonb = JsonbBuilder.create()) {
      String json = Files.readString(dataDirectory.resolve(FormatFixture.MANIFEST_FILE));
      return jsonb.fromJson(json, FixtureManifest.class);
    }
  }

  void writeTo(Path dataDirectory) throws Exception {
    try (Jsonb jsonb = JsonbBuilder.create()) {
      Files.writeString(dataDirectory.resolve(FormatFixture.MANIFEST_FILE), jsonb.toJson(this));
    }
  }
}
