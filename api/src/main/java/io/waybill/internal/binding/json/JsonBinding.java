package io.waybill.internal.binding.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.waybill.WaybillException;
import java.lang.reflect.Type;
import java.util.Objects;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.ConstructorDetector;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes JSON bodies. The mapper caches the binding of each type. */
public final class JsonBinding {
  private static final int MAX_DEPTH = 500;

  // Jackson's advice on its own configuration, which an application cannot follow.
  private static final Pattern FEATURE_HINT =
      Pattern.compile(": enable `\\w+Feature.*| \\((not recognized as one|but could if).*");

  private static final JsonMapper MAPPER = createMapper();

  private JsonBinding() {}

  /** The value as UTF-8 JSON. Throws if its own type could not be read from that JSON. */
  public static byte[] writeValue(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (RuntimeException e) {
      throw WaybillException.invalid(
          "%s cannot be written as JSON: %s", value.getClass().getTypeName(), describeError(e));
    }
  }

  /** Exactly the value that the JSON denotes. Throws with the field and the value otherwise. */
  public static Object readValue(String json, Type type) {
    String error = "it is empty";
    try (JsonParser parser = MAPPER.createParser(json)) {
      Object value = json.isBlank() ? null : MAPPER.readValue(parser, MAPPER.constructType(type));
      if (parser.nextToken() != null) {
        throw new StreamReadException(parser, "more JSON follows the first value");
      } else if (value != null) {
        return value;
      }
    } catch (RuntimeException e) {
      error = describeError(e);
    }
    throw WaybillException.invalid("The body cannot be read as %s: %s", type.getTypeName(), error);
  }

  static String quoteString(String text) {
    return MAPPER.writeValueAsString(text);
  }

  /** The deserializer that a worker would use for the type. */
  static Object findDeserializer(JavaType type) {
    return MAPPER._deserializationContext().findRootValueDeserializer(type);
  }

  private static String describeError(RuntimeException thrown) {
    if (!(thrown instanceof JacksonException error)) {
      return thrown.toString();
    }
    var path = new StringBuilder();
    for (JacksonException.Reference step : error.getPath()) {
      if (step.getPropertyName() != null) {
        path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
      } else {
        path.append('[').append(step.getIndex()).append(']');
      }
    }
    TokenStreamLocation location = error.getLocation();
    return (path.isEmpty() || path.length() > MAX_DEPTH ? "" : "field " + path + ": ")
        + FEATURE_HINT
            .matcher(Objects.requireNonNullElse(error.getOriginalMessage(), ""))
            .replaceAll("")
        + (error instanceof StreamReadException && location != null
            ? " (line %d, column %d)".formatted(location.getLineNr(), location.getColumnNr())
            : "");
  }

  private static JsonMapper createMapper() {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(Integer.MAX_VALUE) // The body's size is limited already.
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .streamWriteConstraints(
                StreamWriteConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();
    return JsonMapper.builder(factory)
        .annotationIntrospector(new JsonbIntrospector())
        .addModule(new StrictBindingModule())
        .addHandler(new ReadErrors())
        .constructorDetector(ConstructorDetector.USE_PROPERTIES_BASED)
        .changeDefaultPropertyInclusion(_ ->
            JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, JsonInclude.Include.ALWAYS))
        .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
        .enable(MapperFeature.PROPAGATE_TRANSIENT_MARKER)
        .enable(SerializationFeature.WRITE_CHAR_ARRAYS_AS_JSON_ARRAYS)
        .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS) // readValue checks this.
        .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
        .build();
  }
}
