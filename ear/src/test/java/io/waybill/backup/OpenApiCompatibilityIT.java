package io.waybill.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openapitools.openapidiff.core.OpenApiCompare;
import org.openapitools.openapidiff.core.model.ChangedOpenApi;
import org.openapitools.openapidiff.core.output.ConsoleRender;

/** Compares the server's OpenAPI document with the last release's. See docs/contributing.md. */
class OpenApiCompatibilityIT {
  private final String releasedDocument = Files.readString(FormatFixture.resolveOpenApiSnapshot());

  OpenApiCompatibilityIT() throws IOException {}

  static String fetchDocument(Server server) {
    return RestClient.send(
            new RestClient(server).createRequest("").uri(server.resolveUri("/openapi")))
        .assertSuccess()
        .getText();
  }

  @Test
  void serverIsCompatibleWithTheReleasedDocument() {
    ChangedOpenApi difference =
        compareDocuments(releasedDocument, fetchDocument(TestServers.getShared()));

    var report = new ByteArrayOutputStream();
    new ConsoleRender().render(difference, new OutputStreamWriter(report, StandardCharsets.UTF_8));
    assertThat(isCompatible(difference)).as(report.toString(StandardCharsets.UTF_8)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          path removed           | /api/workers:      | /api/renamed:                | false
          parameter removed      | name: correlationId | name: renamed               | false
          response field removed | ' durationMs:'     | ' renamed:'                  | false
          field type changed     | 'type: boolean'    | 'type: string'               | false
          response field added   | '        durationMs:' | '        added: {type: string}\\n        durationMs:' | true
          """)
  void comparisonClassifiesAChange(
      String change, String target, String replacement, boolean compatible) {
    String changedDocument = releasedDocument.replace(target, replacement.translateEscapes());

    assertThat(changedDocument).isNotEqualTo(releasedDocument);
    assertThat(isCompatible(compareDocuments(releasedDocument, changedDocument)))
        .as(change)
        .isEqualTo(compatible);
  }

  // openapi-diff allows the removal of a field that is not marked as required, and none is marked.
  private static boolean isCompatible(ChangedOpenApi difference) {
    return difference.isCompatible()
        && difference.getChangedSchemas().stream()
            .allMatch(schema -> schema.getMissingProperties().isEmpty());
  }

  // openapi-diff compares a schema's type only in an OpenAPI 3.0 document.
  private static ChangedOpenApi compareDocuments(String released, String current) {
    return OpenApiCompare.fromContents(
        released.replace("openapi: 3.1.0", "openapi: 3.0.3"),
        current.replace("openapi: 3.1.0", "openapi: 3.0.3"));
  }
}
