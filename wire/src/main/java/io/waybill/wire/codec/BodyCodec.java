package io.waybill.wire.codec;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.Body;
import io.waybill.Limits;
import io.waybill.WaybillException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.jspecify.annotations.Nullable;

/** Converts between bodies and the JMS client's encoding of them in a broker message. */
public final class BodyCodec {
  /** A larger body is streamed, and is sent to the ledger in a separate message. */
  public static final int MAX_INLINE_BYTES = 32 << 10;

  // Text is encoded as a null flag, a length, and then two bytes per character, little-endian.
  private static final int TEXT_PREFIX_BYTES = 5;

  private BodyCodec() {}

  /** Returns the maximum encoded body size for a message of this type. */
  public static long getMaxEncodedSize(byte type) {
    return switch (type) {
      case Message.TEXT_TYPE -> TEXT_PREFIX_BYTES + 2 * Limits.BODY_BYTES;
      case Message.MAP_TYPE -> Limits.MAP_BYTES;
      default -> Limits.BODY_BYTES;
    };
  }

  /** Returns the number of characters in a text body of {@code encodedSize} bytes. */
  public static long toTextLength(long encodedSize) {
    return (encodedSize - TEXT_PREFIX_BYTES) / 2;
  }

  /** Reads a message's body. A large one can be read only once, and only by a client. */
  public static Body readBody(ICoreMessage message) {
    String contentType = message.getStringProperty(Message.HDR_CONTENT_TYPE);
    try {
      if (message.isLargeMessage() && message instanceof ClientMessage largeMessage) {
        return readLarge(largeMessage, contentType);
      }
      ActiveMQBuffer buffer = message.getReadOnlyBodyBuffer();
      byte[] bytes = new byte[buffer.readableBytes()];
      buffer.readBytes(bytes);
      return decode(message.getType(), contentType, bytes);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw WaybillException.invalid("The body is not of the message's type: %s", e.getMessage());
    }
  }

  private static Body decode(byte type, @Nullable String contentType, byte[] bytes) {
    if (type == Message.TEXT_TYPE) {
      return bytes.length < TEXT_PREFIX_BYTES
          ? Body.NONE
          : Body.text(
              ByteBuffer.wrap(bytes)
                  .position(TEXT_PREFIX_BYTES)
                  .order(ByteOrder.LITTLE_ENDIAN)
                  .asCharBuffer()
                  .toString(),
              contentType);
    } else if (type == Message.MAP_TYPE) {
      return Body.map(new Decoder(bytes).readProperties());
    }
    return type == Message.DEFAULT_TYPE && bytes.length == 0
        ? Body.NONE
        : Body.of(Body.Kind.BYTES, contentType, bytes);
  }

  private static Body readLarge(ClientMessage message, @Nullable String contentType) {
    boolean isText = message.getType() == Message.TEXT_TYPE;
    Body raw =
        Body.collect(
            isText ? Body.Kind.TEXT : Body.Kind.BYTES,
            contentType,
            out -> {
              try {
                message.saveToOutputStream(out);
              } catch (ActiveMQException e) {
                throw new IOException(e);
              }
            });
    if (!isText && message.getType() != Message.MAP_TYPE) {
      return raw;
    }
    try (raw) {
      return isText ? transcode(raw) : decode(Message.MAP_TYPE, contentType, raw.bytes());
    }
  }

  private static Body transcode(Body wireText) {
    return Body.collect(
        Body.Kind.TEXT,
        wireText.contentType(),
        out -> {
          InputStream in = wireText.open();
          in.skipNBytes(TEXT_PREFIX_BYTES);
          var writer = new OutputStreamWriter(out, UTF_8);
          new InputStreamReader(in, UTF_16LE).transferTo(writer);
          writer.flush();
        });
  }

  /** Sets a message's type and body. */
  public static void writeBody(Body body, ClientMessage message) {
    if (body.kind() == Body.Kind.BYTES && body.size() > 8 * MAX_INLINE_BYTES) {
      writeTypeHeaders(body, message);
      message.setBodyInputStream(body.open());
    } else if (body.kind() == Body.Kind.TEXT && body.size() > 8 * MAX_INLINE_BYTES) {
      writeTypeHeaders(body, message);
      message.setBodyInputStream(new TextMessageStream(body));
    } else {
      writeInMemory(body, message);
    }
  }

  /** Like {@link #writeBody}, for a message that is read in the JVM that creates it. */
  public static void writeInMemory(Body body, ICoreMessage message) {
    writeTypeHeaders(body, message);
    ActiveMQBuffer buffer = message.getBodyBuffer();
    switch (body.kind()) {
      case NONE -> {}
      case TEXT -> buffer.writeNullableSimpleString(SimpleString.of(body.text()));
      case BYTES -> buffer.writeBytes(body.bytes());
      case MAP -> buffer.writeBytes(toStoredForm(body).bytes());
    }
  }

  private static void writeTypeHeaders(Body body, ICoreMessage message) {
    message.setType(
        switch (body.kind()) {
          case NONE -> Message.DEFAULT_TYPE;
          case TEXT -> Message.TEXT_TYPE;
          case BYTES -> Message.BYTES_TYPE;
          case MAP -> Message.MAP_TYPE;
        });
    if (body.contentType() != null) {
      message.putStringProperty(Message.HDR_CONTENT_TYPE, body.contentType());
    }
  }

  /** Returns the body in its stored form. A map uses an encoding that preserves its value types. */
  public static Body toStoredForm(Body body) {
    return body.kind() == Body.Kind.MAP
        ? Body.of(new Encoder().writeProperties(body.entries()).toBytes())
        : body;
  }

  /** The inverse of {@link #toStoredForm}. */
  public static Body fromStoredForm(Body.Kind kind, @Nullable String contentType, byte[] bytes) {
    return switch (kind) {
      case NONE -> Body.NONE;
      case MAP -> Body.map(new Decoder(bytes).readProperties());
      case TEXT, BYTES -> Body.of(kind, contentType, bytes);
    };
  }
}
