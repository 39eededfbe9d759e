package io.waybill.testbed;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Reads the applications that the build has packaged. */
public final class Archives {
  private Archives() {}

  /**
   * Returns the archive at {@code path}, relative to the project's root, without the entries whose
   * names match {@code isExcluded}.
   */
  public static byte[] readArchive(String path, Predicate<String> isExcluded) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var input =
            new ZipInputStream(Files.newInputStream(Directories.findProjectRoot().resolve(path)));
        var output = new ZipOutputStream(bytes)) {
      for (ZipEntry entry = input.getNextEntry(); entry != null; entry = input.getNextEntry()) {
        if (!isExcluded.test(entry.getName())) {
          output.putNextEntry(new ZipEntry(entry.getName()));
          input.transferTo(output);
        }
      }
    }
    return bytes.toByteArray();
  }
}
