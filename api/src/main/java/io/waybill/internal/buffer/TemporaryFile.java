package io.waybill.internal.buffer;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;

/**
 * An unlinked file that survives interrupts. An interrupt during a {@code FileChannel} read closes
 * the channel, so an attempt that exceeds its time limit would close the body for its retry.
 */
final class TemporaryFile implements Closeable {
  private final File path;
  private final boolean unlinked;

  // The monitor prevents another thread from moving the file pointer after a seek. It is a leaf
  // lock.
  @GuardedBy("this")
  private final RandomAccessFile file;

  TemporaryFile() throws IOException {
    path = Files.createTempFile("waybill", ".body").toFile();
    file = new RandomAccessFile(path, "rw");
    unlinked = path.delete();
    if (!unlinked) {
      // Windows cannot delete an open file.
      path.deleteOnExit();
    }
  }

  /** Appends bytes. All writes must precede the first read, which moves the file pointer. */
  synchronized void append(byte[] bytes, int offset, int length) throws IOException {
    file.write(bytes, offset, length);
  }

  /** Returns the number of bytes read, or -1 if {@code position} is at the end of the file. */
  synchronized int readAt(long position, byte[] buffer, int offset, int length) throws IOException {
    file.seek(position);
    return file.read(buffer, offset, length);
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
    if (!unlinked) {
      Files.deleteIfExists(path.toPath());
    }
  }
}
