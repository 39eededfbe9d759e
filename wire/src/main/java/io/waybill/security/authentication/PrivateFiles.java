package io.waybill.security.authentication;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Files that only the server's own user can read. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Replaces the file atomically. */
  public static void writeAtomically(Path file, byte[] content) throws IOException {
    // A temporary file is created with owner-only permissions.
    Path temporaryFile =
        Files.createTempFile(Files.createDirectories(file.getParent()), "waybill", null);
    Files.write(temporaryFile, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
