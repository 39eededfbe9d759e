package io.waybill.wire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.waybill.Body;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.utils.DataConstants;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} wrote. A length prefix is accepted only if that many bytes remain. */
public final class Decoder {

  private final ByteBuf in;

  public Decoder(byte[] bytes) {
    this.in = Unpooled.wrappedBuffer(bytes);
  }

  public boolean hasRemaining() {
    return in.isReadable();
  }

  public long readLong() {
    return in.readLong();
  }

  public int readInt() {
    return in.readInt();
  }

  public int readByte() {
    return in.readByte();
  }

  public boolean readBoolean() {
    return in.readBoolean();
  }

  public UUID readUuid() {
    return new UUID(readLong(), readLong());
  }

  public byte[] readBytes() {
    int length = readInt();
    int start = in.readerIndex();
    in.skipBytes(length);
    return ByteBufUtil.getBytes(in, start, length);
  }

  public String readString() {
    return new String(readBytes(), UTF_8);
  }

  public <T> @Nullable T readOptional(Supplier<T> reader) {
    return readBoolean() ? reader.get() : null;
  }

  public <T> List<T> readList(Supplier<T> reader) {
    int count = readInt();
    if (count == 0) {
      return List.of();
    }
    var items = new ArrayList<T>(Math.min(count, in.readableBytes()));
    while (items.size() < count) {
      items.add(reader.get());
    }
    return Collections.unmodifiableList(items);
  }

  // Artemis's own reader allocates whatever size a length prefix states, and a map's bytes are
  // untrusted client input.
  public Map<String, Object> readProperties() {
    int count = readByte() == DataConstants.NULL ? 0 : readInt();
    if (count == 0) {
      return Map.of();
    }
    var values = new TreeMap<String, Object>();
    for (int i = 0; i != count; i++) {
      values.put(readSimpleString(), readPropertyValue());
    }
    return Collections.unmodifiableMap(values);
  }

  private @Nullable Object readPropertyValue() {
    byte type = in.readByte();
    return switch (type) {
      case DataConstants.NULL -> null;
      case DataConstants.BOOLEAN -> in.readBoolean();
      case DataConstants.BYTE -> in.readByte();
      case DataConstants.BYTES -> readBytes();
      case DataConstants.SHORT -> in.readShort();
      case DataConstants.INT -> in.readInt();
      case DataConstants.LONG -> in.readLong();
      case DataConstants.FLOAT -> in.readFloat();
      case DataConstants.DOUBLE -> in.readDouble();
      case DataConstants.STRING -> readSimpleString();
      case DataConstants.CHAR -> in.readChar();
      default -> throw new IllegalArgumentException("Unknown property value type " + type);
    };
  }

  private String readSimpleString() {
    return SimpleString.of(readBytes()).toString();
  }

  public Body readBody() {
    return BodyCodec.fromStoredForm(
        EnumCodes.toBodyKind(readByte()), readOptional(this::readString), readBytes());
  }
}
