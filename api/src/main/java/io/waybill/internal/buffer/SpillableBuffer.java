package io.waybill.internal.buffer;

import io.waybill.Limits;
import io.waybill.WaybillException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Buffers bytes in memory, then spills to a temporary file that is deleted even after a crash. */
public final class SpillableBuffer extends OutputStream {
  private static final int MAX_MEMORY_BYTES = 2 << 20;

  private final long maxBytes;
  private ByteArrayOutputStream memory = new ByteArrayOutputStream();
  private @Nullable TemporaryFile file;
  private long size;

  public SpillableBuffer(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    size += length;
    if (size > maxBytes) {
      throw WaybillException.tooLarge(
          "The body is larger than the limit of %d MiB", Limits.BODY_BYTES >> 20);
    }
    if (file == null && size > MAX_MEMORY_BYTES) {
      file = new TemporaryFile();
      file.append(memory.toByteArray(), 0, memory.size());
      memory = new ByteArrayOutputStream();
    }
    if (file == null) {
      memory.write(bytes, offset, length);
    } else {
      file.append(bytes, offset, length);
    }
  }

  public boolean isOnDisk() {
    return file != null;
  }

  public byte[] toByteArray() {
    return memory.toByteArray();
  }

  public long getSize() {
    return size;
  }

  public InputStream openInputStream() {
    TemporaryFile source = Objects.requireNonNull(file);
    return new InputStream() {
      private long position;

      @Override
      public int read() throws IOException {
        byte[] singleByte = new byte[1];
        return read(singleByte, 0, 1) < 0 ? -1 : singleByte[0] & 0xff;
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int bytesRead = source.readAt(position, buffer, offset, length);
        position += Math.max(bytesRead, 0);
        return bytesRead;
      }
    };
  }

  public void releaseStorage() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
