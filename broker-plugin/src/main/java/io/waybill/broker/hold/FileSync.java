package io.waybill.broker.hold;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Makes a new or renamed file survive a power failure. */
public final class FileSync {
  private FileSync() {}

  public static void syncDirectory(Path directory) throws IOException {
    // Windows cannot open a directory.
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(directory)) {
        channel.force(true);
      }
    }
  }
}
