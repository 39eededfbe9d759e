package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the manual's curl samples in bash, with this server's port and password. */
class ShellSamplesIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```");
  private static final String STRICT_PREAMBLE =
      "set -e; curl() { command curl -sS --noproxy '*' --fail-with-body \"$@\"; }\n";

  private final Server server = TestServers.getShared();

  @AfterAll
  static void deleteSampleResources() {
    REST.delete("/schedules/sample-nightly");
    REST.delete("/queues/sample-hooks");
    REST.delete("/targets/sample-shop");
  }

  @ParameterizedTest
  @CsvSource({
    "README.md, '\"state\":\"succeeded\"'",
    "docs/http.md, '{\"jobs\":[{'",
    "docs/schedules.md, Europe/Berlin",
    "docs/actions.md, '\"action\":\"http\"'"
  })
  void curlSampleWorksAsPasted(String page, String expected) throws Exception {
    String script =
        readCodeBlocks(page, "sh", "8080/waybill/api")
            .replaceAll("(localhost|127.0.0.1):8080", "127.0.0.1:" + server.getHttpPort())
            .replace("https://shop.example.org", server.resolveUri("/nowhere").toString())
            .replaceAll("-u admin(:PASSWORD)? ", "-u admin:" + Server.PASSWORD + " ")
            .replaceAll("\\b(printing|orders|reports|nightly|hooks|shop)\\b", "sample-$1");
    var shell =
        new ProcessBuilder("bash", "-c", STRICT_PREAMBLE + script).redirectErrorStream(true);
    shell.environment().put("WAYBILL_PASSWORD", Server.PASSWORD);

    Process bash = shell.start();
    String output = new String(bash.getInputStream().readAllBytes(), UTF_8);

    assertThat(bash.waitFor()).as(output).isZero();
    assertThat(output).contains(expected);
  }

  @Test
  void bulkSampleIsAccepted() throws IOException {
    String path = "/queues/" + RestFixture.createPullQueue() + "/jobs/bulk";
    var response =
        REST.post(path, readCodeBlocks("docs/http.md", "json", "print-order")).assertSuccess();
    assertThat(response.getJson().getJsonArray("ids")).hasSize(1);
  }

  private static String readCodeBlocks(String page, String language, String requiredText)
      throws IOException {
    return BLOCK
        .matcher(Files.readString(Path.of("..", page)))
        .results()
        .filter(block -> block.group(1).equals(language) && block.group(2).contains(requiredText))
        .map(block -> block.group(2))
        .collect(Collectors.joining());
  }
}
