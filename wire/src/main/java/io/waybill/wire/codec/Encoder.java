package io.waybill.wire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.waybill.Body;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.utils.collections.TypedProperties;
import org.jspecify.annotations.Nullable;

/** Writes the primitive values of events and commands; {@link Decoder} reads them. */
public final class Encoder {
  private final ByteBuf out = Unpooled.buffer(512);

  public Encoder writeLong(long value) {
    out.writeLong(value);
    return this;
  }

  public Encoder writeInt(int value) {
    out.writeInt(value);
    return this;
  }

  public Encoder writeByte(int value) {
    out.writeByte(value);
    return this;
  }

  public Encoder writeBoolean(boolean value) {
    out.writeBoolean(value);
    return this;
  }

  public Encoder writeUuid(UUID id) {
    return writeLong(id.getMostSignificantBits()).writeLong(id.getLeastSignificantBits());
  }

  public Encoder writeBytes(byte[] bytes) {
    out.writeInt(bytes.length).writeBytes(bytes);
    return this;
  }

  public Encoder writeString(String text) {
    return writeBytes(text.getBytes(UTF_8));
  }

  public <T> Encoder writeOptional(@Nullable T value, Consumer<T> writer) {
    writeBoolean(value != null);
    if (value != null) {
      writer.accept(value);
    }
    return this;
  }

  public <T> Encoder writeList(Collection<T> items, Consumer<T> writer) {
    writeInt(items.size());
    items.forEach(writer);
    return this;
  }

  /** Writes the content with a length prefix, so that a reader can skip it. */
  public Encoder writeFrame(Runnable content) {
    int start = out.writerIndex();
    writeInt(0);
    content.run();
    out.setInt(start, out.writerIndex() - start - Integer.BYTES);
    return this;
  }

  public Encoder writeProperties(Map<String, ? extends @Nullable Object> values) {
    var typedProperties = new TypedProperties();
    values.forEach((name, value) ->
        TypedProperties.setObjectProperty(SimpleString.of(name), value, typedProperties));
    typedProperties.encode(out);
    return this;
  }

  public Encoder writeBody(Body body) {
    return writeByte(EnumCodes.toCode(body.kind()))
        .writeOptional(body.contentType(), this::writeString)
        .writeBytes(BodyCodec.toStoredForm(body).bytes());
  }

  public int size() {
    return out.writerIndex();
  }

  public byte[] toBytes() {
    return ByteBufUtil.getBytes(out);
  }
}
