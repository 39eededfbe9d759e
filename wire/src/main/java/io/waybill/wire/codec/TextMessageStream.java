package io.waybill.wire.codec;

import io.waybill.Body;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.apache.activemq.artemis.utils.DataConstants;

/**
 * A text body in the encoding of {@code writeNullableSimpleString}. Encoding it in memory would
 * take about eight times its size.
 */
final class TextMessageStream extends InputStream {
  private final Reader text;
  private final char[] chars = new char[8192];
  private final ByteBuffer pending = ByteBuffer.allocate(chars.length * Character.BYTES);

  TextMessageStream(Body body) {
    try (Reader counted = openReader(body)) {
      long charCount = counted.transferTo(Writer.nullWriter());
      pending.put(DataConstants.NOT_NULL).putInt(Math.toIntExact(charCount * Character.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The length is big-endian, and the characters are little-endian.
    pending.flip().order(ByteOrder.LITTLE_ENDIAN);
    text = openReader(body);
  }

  private static Reader openReader(Body body) {
    return new InputStreamReader(body.open(), StandardCharsets.UTF_8);
  }

  @Override
  public int read() throws IOException {
    return fillBuffer() ? Byte.toUnsignedInt(pending.get()) : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length > 0 && !fillBuffer()) {
      return -1;
    }
    int byteCount = Math.min(length, pending.remaining());
    pending.get(buffer, offset, byteCount);
    return byteCount;
  }

  private boolean fillBuffer() throws IOException {
    if (!pending.hasRemaining()) {
      int charCount = Math.max(0, text.read(chars));
      pending.clear().asCharBuffer().put(chars, 0, charCount);
      pending.limit(charCount * Character.BYTES);
    }
    return pending.hasRemaining();
  }
}
