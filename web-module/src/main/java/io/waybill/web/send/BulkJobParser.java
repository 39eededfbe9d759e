package io.waybill.web.send;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.WaybillException;
import io.waybill.internal.binding.TextEncoding;
import io.waybill.web.http.ParameterParser;
import jakarta.json.Json;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonGeneratorFactory;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParserFactory;
import java.io.ByteArrayOutputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.Base64;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Parses one job of a bulk send. A null value is an absent one. It builds no JSON tree, which can
 * take tens of times the size of its text.
 */
final class BulkJobParser {
  private static final JsonParserFactory PARSERS = Json.createParserFactory(Map.of());
  private static final JsonGeneratorFactory GENERATORS = Json.createGeneratorFactory(Map.of());

  // No property is encoded in fewer than eight bytes.
  private static final int MAX_PROPERTY_COUNT = Limits.HEADER_BYTES / 8;

  private final JsonParser parser;
  private final Map<SendOption, @Nullable String> options = new EnumMap<>(SendOption.class);
  private final Map<String, @Nullable Object> properties = new LinkedHashMap<>();
  private String action = "";
  private @Nullable String contentType;
  private @Nullable Body body;

  BulkJobParser(JsonParser parser) {
    this.parser = parser;
  }

  static JsonParser createParser(Reader reader) {
    return PARSERS.createParser(reader);
  }

  Job parseJob(Event firstEvent, String queue) {
    if (firstEvent != Event.START_OBJECT) {
      throw WaybillException.invalid("a JSON object was expected");
    }
    Set<String> fieldNames = new HashSet<>();
    while (parser.next() != Event.END_OBJECT) {
      String fieldName = parser.getString();
      if (!fieldNames.add(fieldName)) {
        throw createDuplicateError(fieldName);
      }
      parseField(fieldName, parser.next());
    }
    Job job = SendOption.applyAll(Job.of(queue, action, createBody()), options, Clock.systemUTC());
    for (var property : properties.entrySet()) {
      Object value = property.getValue();
      job = value == null ? job : job.withProperty(property.getKey(), value);
    }
    return job;
  }

  private void parseField(String name, Event event) {
    switch (name) {
      case "action" -> action = parseText(name, event);
      case "contentType" -> contentType = ParameterParser.stripToNull(parseText(name, event));
      case "properties" -> parseProperties(event);
      case "body", "base64" -> {
        if (event != Event.VALUE_NULL) {
          if (body != null) {
            throw WaybillException.invalid("give either body or base64, not both");
          }
          body = name.equals("body") ? parseBody(event) : decodeBase64(parseText(name, event));
        }
      }
      case "after" -> options.put(SendOption.AFTER, parseDependencyIds(name, event));
      default -> options.put(SendOption.fromKey(name), parseText(name, event));
    }
  }

  private String parseDependencyIds(String fieldName, Event firstEvent) {
    if (firstEvent != Event.START_ARRAY) {
      return parseText(fieldName, firstEvent);
    }
    var ids = new StringJoiner(",");
    for (Event event = parser.next(); event != Event.END_ARRAY; event = parser.next()) {
      // A null or blank element is an error: skipping it would release the job too early.
      ids.add(JobId.parse(parseText(fieldName, event)).toString());
    }
    return ids.toString();
  }

  private Body createBody() {
    if (body == null || contentType == null) {
      return Objects.requireNonNullElse(body, Body.NONE);
    }
    return Body.of(body.kind(), contentType, body.bytes());
  }

  private Body parseBody(Event event) {
    if (event == Event.VALUE_STRING) {
      return Body.text(parseString("body"), null);
    }
    var json = new ByteArrayOutputStream();
    JsonGenerator generator = GENERATORS.createGenerator(json);
    copyValue(event, generator);
    generator.close();
    return Body.of(Body.Kind.TEXT, "application/json", json.toByteArray());
  }

  private void copyValue(Event firstEvent, JsonGenerator generator) {
    int depth = 0;
    for (Event event = firstEvent; ; event = parser.next()) {
      switch (event) {
        case START_OBJECT -> {
          depth++;
          generator.writeStartObject();
        }
        case START_ARRAY -> {
          depth++;
          generator.writeStartArray();
        }
        case END_OBJECT, END_ARRAY -> {
          depth--;
          generator.writeEnd();
        }
        case KEY_NAME -> generator.writeKey(parseString("body"));
        case VALUE_STRING -> generator.write(parseString("body"));
        case VALUE_NUMBER -> generator.write(parser.getBigDecimal());
        case VALUE_TRUE, VALUE_FALSE -> generator.write(event == Event.VALUE_TRUE);
        case VALUE_NULL -> generator.writeNull();
      }
      if (depth == 0) {
        return;
      }
    }
  }

  private static Body decodeBase64(String text) {
    try {
      return Body.of(Body.Kind.BYTES, null, Base64.getDecoder().decode(text.replaceAll("\\s", "")));
    } catch (IllegalArgumentException e) {
      throw WaybillException.invalid("%s", e.getMessage()).inField("base64");
    }
  }

  private void parseProperties(Event firstEvent) {
    if (firstEvent == Event.VALUE_NULL) {
      return;
    } else if (firstEvent != Event.START_OBJECT) {
      throw WaybillException.invalid("it must be an object").inField("properties");
    }
    while (parser.next() != Event.END_OBJECT) {
      String name = parseString("properties").strip();
      if (properties.containsKey(name)) {
        throw createDuplicateError(name);
      } else if (properties.size() == MAX_PROPERTY_COUNT) {
        throw WaybillException.tooLarge(
            "the properties are larger than the limit of %d KiB", Limits.HEADER_BYTES >> 10);
      }
      properties.put(name, parsePropertyValue(name, parser.next()));
    }
  }

  private @Nullable Object parsePropertyValue(String name, Event event) {
    return switch (event) {
      case VALUE_NULL -> null;
      case VALUE_TRUE, VALUE_FALSE -> event == Event.VALUE_TRUE;
      case VALUE_NUMBER -> convertNumber(name, parser.getBigDecimal());
      default -> parseText(name, event);
    };
  }

  private static Object convertNumber(String name, BigDecimal number) {
    boolean integral = number.scale() == 0;
    double rounded = number.doubleValue();
    boolean fits =
        integral
            ? number.unscaledValue().bitLength() < Long.SIZE
            : Double.isFinite(rounded) && (rounded != 0 || number.signum() == 0);
    if (!fits) {
      throw WaybillException.invalid(
              "%s does not fit a %s; send it as a string", number, integral ? "long" : "double")
          .inField(name);
    }
    return integral ? (Object) number.longValue() : (Object) rounded;
  }

  private String parseText(String fieldName, Event event) {
    return switch (event) {
      case VALUE_STRING -> parseString(fieldName);
      case VALUE_NUMBER -> parser.getString();
      case VALUE_TRUE, VALUE_FALSE -> Boolean.toString(event == Event.VALUE_TRUE);
      case VALUE_NULL -> "";
      default ->
          throw WaybillException.invalid("it must be a string, number or boolean")
              .inField(fieldName);
    };
  }

  // A JSON escape can denote an unpaired surrogate, which UTF-8 encoding would replace with "?".
  private String parseString(String fieldName) {
    String text = parser.getString();
    int index = TextEncoding.findUnpairedSurrogate(text);
    if (index >= 0) {
      throw WaybillException.invalid("U+%04X is an unpaired surrogate", text.codePointAt(index))
          .inField(fieldName);
    }
    return text;
  }

  private static WaybillException createDuplicateError(String fieldName) {
    return WaybillException.invalid("it is given more than once").inField(fieldName);
  }
}
