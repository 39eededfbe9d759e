package io.waybill.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Compares the public API with the snapshot of the last release. See docs/contributing.md. */
class PublicApiTest {
  private static final Path SNAPSHOT_FILE = Path.of("src/test/resources/released-api.txt");
  private static final String SAMPLE_SOURCE =
      """
      package io.waybill;
      public class Sample extends Base implements Runnable {
        public void run() {}
        public java.util.List<String> list(int limit) { return null; }
        /** @hidden */ public void internalMethod() {}
      }
      class Base { public void inherited() {} }
      """;

  @TempDir Path sampleDirectory;

  @Test
  void everyReleasedSignatureStillExists() throws IOException {
    Set<String> signatures = ApiSignatures.readFrom(Path.of("src/main/java"));

    assertThat(Files.readAllLines(SNAPSHOT_FILE))
        .isNotEmpty()
        .filteredOn(signature -> !signatures.contains(signature))
        .as("Signatures of %s that were removed or changed", SNAPSHOT_FILE)
        .isEmpty();
  }

  @Test
  void incompatibleChangeRemovesASignature() throws IOException {
    Set<String> released = readSampleSignatures("", "");

    assertThat(released)
        .isNotEmpty()
        .noneMatch(readSampleSignatures("public class", "class")::contains);
    assertThat(readSampleSignatures("int limit", "long limit").containsAll(released)).isFalse();
    assertThat(readSampleSignatures("<String>", "<Object>").containsAll(released)).isFalse();
    assertThat(readSampleSignatures("extends Base", "").containsAll(released)).isFalse();
    assertThat(readSampleSignatures("implements Runnable", "").containsAll(released)).isFalse();
    assertThat(readSampleSignatures("public class", "public final class").containsAll(released))
        .isFalse();
  }

  @Test
  void additionOrInternalRenameKeepsEverySignature() throws IOException {
    Set<String> released = readSampleSignatures("", "");

    assertThat(readSampleSignatures("Base", "Renamed")).isEqualTo(released);
    assertThat(readSampleSignatures("internalMethod", "renamed")).isEqualTo(released);
    assertThat(readSampleSignatures("/** @hidden */", "")).containsAll(released);
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "WAYBILL_RELEASE_DIRECTORY", matches = ".+")
  void writeSnapshot() throws IOException {
    Path sources = Path.of(System.getenv("WAYBILL_RELEASE_DIRECTORY"), "api/src/main/java");
    Files.write(SNAPSHOT_FILE, ApiSignatures.readFrom(sources));
  }

  private Set<String> readSampleSignatures(String target, String replacement) throws IOException {
    Files.writeString(
        sampleDirectory.resolve("Sample.java"), SAMPLE_SOURCE.replace(target, replacement));
    return ApiSignatures.readFrom(sampleDirectory);
  }
}
