package io.waybill.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's samples the same as the code that the integration tests run. */
class SamplesIT {
  private static final List<String> PAGES =
      List.of("round-trips", "timely-delivery", "topics", "pulling", "messages", "workflows");
  private static final List<String> SOURCES =
      List.of(
          "src/test/java/io/waybill/messaging",
          "src/test/python",
          "../api/src/test/java/io/waybill/test");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```\\w*\\n(.*?)^```");

  @Test
  void everyCodeBlockIsPartOfATest() throws IOException {
    String tested = removeWhitespace(readSources());
    for (String page : PAGES) {
      String text = Files.readString(Path.of("../docs", page + ".md"));
      List<String> blocks = BLOCK.matcher(text).results().map(block -> block.group(1)).toList();
      assertThat(blocks).as(page).isNotEmpty();
      assertThat(blocks.stream().filter(block -> !tested.contains(removeWhitespace(block))))
          .as("samples in %s.md that no test runs", page)
          .isEmpty();
    }
  }

  private static String readSources() throws IOException {
    var all = new StringBuilder();
    for (String directory : SOURCES) {
      try (Stream<Path> files = Files.list(Path.of(directory))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          all.append(Files.readString(file));
        }
      }
    }
    return all.toString();
  }

  private static String removeWhitespace(String text) {
    return text.replaceAll("\\s", "");
  }
}
