package io.waybill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/**
 * Runs doclint directly, because it has no option that requires comments without requiring every
 * tag.
 */
class JavadocTest {
  @Test
  void everythingPublicHasWellFormedJavadoc() throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var report = new DiagnosticCollector<JavaFileObject>();
    try (var files = compiler.getStandardFileManager(null, null, UTF_8);
        var tree = Files.walk(Path.of("src/main/java"))) {
      List<Path> sources = tree.filter(path -> path.toString().endsWith(".java")).toList();
      assertThat(sources).isNotEmpty();
      var options =
          List.of(
              "-Xdoclint:all/protected",
              "-Xdoclint/package:-io.waybill.internal.*",
              "-Xmaxwarns",
              "100000",
              "-proc:none");
      var units = files.getJavaFileObjectsFromPaths(sources);
      ((JavacTask) compiler.getTask(null, files, report, options, null, units)).analyze();
    }
    assertThat(report.getDiagnostics())
        .filteredOn(finding -> !finding.getMessage(Locale.ROOT).startsWith("no @"))
        .map(Object::toString)
        .isEmpty();
  }
}
