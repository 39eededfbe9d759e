package io.waybill.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;

/** Locates the project's root directory, and manages temporary directories. */
public final class Directories {
  private Directories() {}

  /** Returns the directory of {@code ./run}: the working directory or one of its ancestors. */
  public static Path findProjectRoot() {
    for (Path directory = Path.of("").toAbsolutePath();
        directory != null;
        directory = directory.getParent()) {
      if (Files.exists(directory.resolve("resources/server.cli"))) {
        return directory;
      }
    }
    throw new IllegalStateException("Run this from inside a checkout of Waybill.");
  }

  /** Creates a temporary directory, which the caller must delete. */
  public static Path createTemporary(String prefix) {
    try {
      return Files.createTempDirectory(prefix);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deletes a file, or a directory recursively. */
  public static void deleteRecursively(Path directory) {
    try (var paths = Files.walk(directory)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
