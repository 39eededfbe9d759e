package io.waybill.web.http;

import io.waybill.WaybillException;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParserFactory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads a request body as JSON regardless of its Content-Type, since curl defaults to the form
 * type.
 */
public final class JsonInput {
  private static final int MAX_SETTINGS_BYTES = 1 << 20;
  private static final int HEAP_BYTES_PER_TEXT_BYTE = 8;
  // A tree of tiny values is the worst case.
  private static final int HEAP_BYTES_PER_JSON_BYTE = 48;
  private static final JsonParserFactory PARSER_FACTORY = Json.createParserFactory(Map.of());

  private JsonInput() {}

  /**
   * Reads an object of scalar values, each as a string. An empty body counts as an empty object.
   */
  public static Map<String, String> readStringMap(InputStream in) {
    var values = new LinkedHashMap<String, String>();
    readObject(in).forEach((key, value) -> values.put(key, toText(key, value)));
    return values;
  }

  /** Reads an object. An empty body counts as an empty object. */
  public static JsonObject readObject(InputStream in) {
    String json = readText(in, MAX_SETTINGS_BYTES, HEAP_BYTES_PER_JSON_BYTE);
    return json.isBlank()
        ? JsonValue.EMPTY_JSON_OBJECT
        : parseJson(json, parser -> readObject(parser, parser.next()));
  }

  /** A string, number or boolean as text; null is the empty string. */
  public static String toText(String field, JsonValue value) {
    return switch (value.getValueType()) {
      case STRING -> ((JsonString) value).getString();
      case NULL -> "";
      case NUMBER, TRUE, FALSE -> value.toString();
      case ARRAY, OBJECT ->
          throw WaybillException.invalid("it must be a string, number or boolean").inField(field);
    };
  }

  private static JsonObject readObject(JsonParser parser, Event event) {
    if (event != Event.START_OBJECT) {
      throw WaybillException.invalid(
          "A JSON object was expected at character %d", parser.getLocation().getStreamOffset());
    }
    return parser.getObject();
  }

  /**
   * Reads the body as text, without a byte order mark. {@code maxBytes} must be a whole number of
   * MiB.
   */
  public static String readText(InputStream in, long maxBytes) {
    return readText(in, maxBytes, HEAP_BYTES_PER_TEXT_BYTE);
  }

  private static String readText(InputStream in, long maxBytes, int heapBytesPerByte) {
    BufferedUpload upload = BufferedUpload.receiveStream(in, maxBytes);
    upload.reserveHeap(upload.getSize() * heapBytesPerByte);
    try {
      return openReader(upload).readAllAsString();
    } catch (CharacterCodingException e) {
      throw WaybillException.invalid("The body is not UTF-8 text");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens the upload as strict UTF-8, after any byte order mark. */
  public static BufferedReader openReader(BufferedUpload upload) throws IOException {
    var reader =
        new BufferedReader(
            new InputStreamReader(upload.openStream(), StandardCharsets.UTF_8.newDecoder()));
    reader.mark(1);
    if (reader.read() != '\uFEFF') {
      reader.reset();
    }
    return reader;
  }

  private static <T> T parseJson(String json, Function<JsonParser, T> reader) {
    try (JsonParser parser = PARSER_FACTORY.createParser(new StringReader(json))) {
      T value = reader.apply(parser);
      if (parser.hasNext()) {
        throw WaybillException.invalid("The body has more than one JSON value");
      }
      return value;
    } catch (WaybillException e) {
      throw e;
    } catch (RuntimeException e) {
      // The parser reports deep nesting and huge numbers as plain runtime exceptions.
      throw WaybillException.invalid("The body is not valid JSON: %s", e.getMessage());
    }
  }
}
