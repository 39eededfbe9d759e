package io.waybill.web.http;

import io.waybill.WaybillException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A decoded request body, valid until its request ends. A large one is buffered in a temporary file
 * before any heap is reserved for it. Its size is therefore exact, also for chunked and compressed
 * uploads, and a slow client holds no heap that others wait for.
 */
public final class BufferedUpload {
  private static final int CHUNK_BYTES = 64 << 10;

  private final UploadScope scope = UploadScope.getCurrent();
  private byte[] firstChunk = new byte[0];
  private @Nullable FileChannel file;
  private long size;

  private BufferedUpload() {}

  /** Reads the request's stream to its end. {@code maxBytes} is a whole number of MiB. */
  public static BufferedUpload receiveStream(InputStream encoded, long maxBytes) {
    var body = new BufferedUpload();
    try (InputStream decoded = body.scope.getEncoding().decodeStream(encoded)) {
      byte[] chunk;
      do {
        chunk = decoded.readNBytes(CHUNK_BYTES);
        body.appendChunk(chunk, maxBytes);
      } while (chunk.length == CHUNK_BYTES);
    } catch (IOException e) {
      throw WaybillException.invalid(
          "The request body is incomplete, or is not valid for Content-Encoding %s: %s",
          body.scope.getEncoding().name().toLowerCase(Locale.ROOT), e);
    }
    return body;
  }

  private void appendChunk(byte[] chunk, long maxBytes) {
    size += chunk.length;
    if (size > maxBytes) {
      throw WaybillException.tooLarge(
          "The body is larger than the limit of %d MiB", maxBytes >> 20);
    }
    if (size < CHUNK_BYTES) {
      firstChunk = chunk;
      return;
    }
    scope.reserveDisk(chunk.length);
    try {
      if (file == null) {
        file = createFile();
      }
      OutputStream output = Channels.newOutputStream(file);
      output.write(chunk);
    } catch (IOException e) {
      throw WaybillException.unavailable("Cannot buffer the request body: " + e.getMessage(), e);
    }
  }

  private FileChannel createFile() throws IOException {
    FileChannel channel =
        FileChannel.open(
            Files.createTempFile("waybill", ".upload"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    scope.addCleanup(() -> {
      try {
        channel.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
    return channel;
  }

  /** Returns the decoded size in bytes. */
  public long getSize() {
    return size;
  }

  /**
   * Blocks until {@code byteCount} bytes of heap are reserved for the rest of the request. Call it
   * once, before processing the body.
   */
  public void reserveHeap(long byteCount) {
    scope.reserveHeap(byteCount);
  }

  /** Opens a stream at the first byte. It replaces any earlier one, and must not be closed. */
  public InputStream openStream() throws IOException {
    return file == null
        ? new ByteArrayInputStream(firstChunk)
        : Channels.newInputStream(file.position(0));
  }
}
