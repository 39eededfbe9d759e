package io.waybill;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.internal.binding.TextEncoding;
import io.waybill.internal.binding.json.JsonBinding;
import io.waybill.internal.binding.xml.XmlBinding;
import io.waybill.internal.buffer.SpillableBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;

/**
 * A job's body or result. A large body is stored in an unlinked temporary file, which is freed by
 * {@link #close}, or else by the garbage collector.
 */
public final class Body implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1L;

  /** The absent body. */
  public static final Body NONE = new Body(Kind.NONE, null, new byte[0], null, Map.of());

  /** The JMS message type that carries the body. */
  public enum Kind {
    /** A plain {@code Message}. */
    NONE,
    /** A {@code TextMessage}; its bytes are UTF-8. */
    TEXT,
    /** A {@code BytesMessage}. */
    BYTES,
    /** A {@code MapMessage}; its bytes are JSON. */
    MAP
  }

  /** Produces a body's bytes. */
  @FunctionalInterface
  public interface Source {
    /** Writes the whole body to {@code out}. */
    void writeTo(OutputStream out) throws IOException;
  }

  private final Kind kind;
  private final @Nullable String contentType;
  private final byte[] bytes;
  private final transient @Nullable SpillableBuffer buffer;
  private final Map<String, @Nullable Object> entries;

  private Body(
      Kind kind,
      @Nullable String contentType,
      byte[] bytes,
      @Nullable SpillableBuffer buffer,
      Map<String, @Nullable Object> entries) {
    this.kind = kind;
    this.contentType = contentType;
    this.bytes = bytes;
    this.buffer = buffer;
    this.entries = entries;
  }

  /**
   * Text for a string, bytes for an array or stream, none for null, and JSON for all else. Throws
   * if {@link #as(Type)} could not restore the value.
   */
  public static Body of(@Nullable Object value) {
    return switch (value) {
      case null -> NONE;
      case Body body -> body;
      case String text -> text(requireEncodable(text), null);
      case byte[] bytes -> of(Kind.BYTES, null, bytes);
      case InputStream stream -> read(stream, null);
      default -> of(Kind.TEXT, "application/json", JsonBinding.writeValue(value));
    };
  }

  // String.getBytes replaces half of a surrogate pair with a question mark.
  private static String requireEncodable(String text) {
    int index = TextEncoding.findUnpairedSurrogate(text);
    if (index >= 0) {
      throw WaybillException.invalid("The text has an unpaired surrogate at index %d", index);
    }
    return text;
  }

  /** A text or bytes body over the array, which is not copied. */
  public static Body of(Kind kind, @Nullable String contentType, byte[] bytes) {
    return new Body(kind, contentType, bytes, null, Map.of());
  }

  /** Text of the given media type. */
  public static Body text(String text, @Nullable String contentType) {
    return of(Kind.TEXT, contentType, text.getBytes(UTF_8));
  }

  /** The value as XML text. Its class must have {@code @XmlRootElement}. */
  public static Body xml(Object value) {
    return text(XmlBinding.marshal(value), "application/xml");
  }

  /** Named values, which a JMS consumer receives as a {@code MapMessage}. */
  public static Body map(Map<String, ? extends @Nullable Object> entries) {
    Map<String, @Nullable Object> copy = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    Map<String, @Nullable Object> json = new LinkedHashMap<>(copy);
    json.replaceAll((_, value) -> value instanceof byte[] bytes ? toNumbers(bytes) : value);
    return new Body(Kind.MAP, "application/json", JsonBinding.writeValue(json), null, copy);
  }

  // A stored map's JSON is generated at each read, and has to keep its recorded size.
  private static int[] toNumbers(byte[] bytes) {
    return IntStream.range(0, bytes.length).map(index -> bytes[index]).toArray();
  }

  /** Reads the stream to its end, and throws as soon as it exceeds {@link Limits#BODY_BYTES}. */
  public static Body read(InputStream in, @Nullable String contentType) {
    return collect(Kind.BYTES, contentType, in::transferTo);
  }

  /** A text or bytes body of whatever the source writes. */
  public static Body collect(Kind kind, @Nullable String contentType, Source source) {
    // Text is limited in characters, and one takes up to three bytes.
    var buffer = new SpillableBuffer(kind == Kind.TEXT ? 3 * Limits.BODY_BYTES : Limits.BODY_BYTES);
    try {
      source.writeTo(buffer);
    } catch (IOException e) {
      buffer.releaseStorage();
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      buffer.releaseStorage();
      throw e;
    }
    return buffer.isOnDisk()
        ? new Body(kind, contentType, new byte[0], buffer, Map.of())
        : of(kind, contentType, buffer.toByteArray());
  }

  /** The JMS message type of the body. */
  public Kind kind() {
    return kind;
  }

  /** The media type that the sender specified. */
  public @Nullable String contentType() {
    return contentType;
  }

  /** The length in bytes. */
  public long size() {
    return buffer == null ? bytes.length : buffer.getSize();
  }

  /** A new stream over the bytes. */
  public InputStream open() {
    return buffer == null ? new ByteArrayInputStream(bytes) : buffer.openInputStream();
  }

  /** All the bytes, in memory. Do not modify the array. */
  public byte[] bytes() {
    try {
      return buffer == null ? bytes : buffer.openInputStream().readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The body as text. Bytes are read in their content type's charset, or else as UTF-8. */
  public String text() {
    if (kind != Kind.BYTES) {
      return new String(bytes(), UTF_8);
    }
    String charset = Objects.requireNonNullElse(TextEncoding.findCharsetName(contentType), "UTF-8");
    try {
      return Charset.forName(charset).newDecoder().decode(ByteBuffer.wrap(bytes())).toString();
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw WaybillException.invalid("The body is not %s text", charset);
    }
  }

  /** A map body's values with their types; empty for any other body. */
  public Map<String, @Nullable Object> entries() {
    return entries;
  }

  /** The inverse of {@link #of(Object)} and {@link #xml}. */
  @SuppressWarnings("unchecked") // The class may be primitive, which Class.cast rejects.
  public <T> T as(Class<T> type) {
    return (T) as((Type) type);
  }

  /** The inverse of {@link #of(Object)}, for a generic type. */
  public Object as(Type type) {
    if (type == Body.class) {
      return this;
    } else if (type == String.class) {
      return text();
    } else if (type == byte[].class) {
      return bytes();
    } else if (type == InputStream.class) {
      return open();
    } else if (type instanceof Class<?> boundClass
        && startsLikeXml()
        && XmlBinding.isRootElement(boundClass)) {
      return XmlBinding.unmarshal(toXmlInputSource(), boundClass);
    }
    return JsonBinding.readValue(stripPreamble(text()), type);
  }

  // Works for UTF-8, UTF-16 and the ISO charsets: only whitespace or a byte order mark can precede
  // the first tag.
  private boolean startsLikeXml() {
    try (InputStream in = open()) {
      int next = in.read();
      while (next >= 0 && (next <= ' ' || next > 0x7F)) {
        next = in.read();
      }
      return next == '<';
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // Bytes without a charset are passed to the parser, which reads their XML declaration.
  private InputSource toXmlInputSource() {
    return kind == Kind.BYTES && TextEncoding.findCharsetName(contentType) == null
        ? new InputSource(open())
        : new InputSource(new StringReader(stripPreamble(text())));
  }

  // Windows editors write a byte order mark.
  private static String stripPreamble(String text) {
    return (text.startsWith("\uFEFF") ? text.substring(1) : text).stripLeading();
  }

  @Override
  public void close() {
    if (buffer != null) {
      buffer.releaseStorage();
    }
  }

  private Object writeReplace() {
    return buffer == null ? this : of(kind, contentType, bytes());
  }
}
