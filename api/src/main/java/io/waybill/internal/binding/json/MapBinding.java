package io.waybill.internal.binding.json;

import io.waybill.internal.binding.ScalarParser;
import io.waybill.internal.binding.TextEncoding;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.ser.std.DelegatingSerializer;
import tools.jackson.databind.type.TypeFactory;

/** A map is a JSON object if its keys are scalars, and otherwise an array of {@link Pair}s. */
final class MapBinding {
  private record Pair<K, V>(@Nullable K key, @Nullable V value) {}

  private record SeenKeys(Set<Object> keys) {}

  private MapBinding() {}

  static final class Writer extends DelegatingSerializer {
    private final JavaType type;
    private final boolean hasTextKeyType;

    Writer(ValueSerializer<?> standard, JavaType type) {
      super(standard);
      this.type = type;
      Class<?> keyType = type.getKeyType().getRawClass();
      this.hasTextKeyType = keyType.isAssignableFrom(String.class) || isScalar(keyType);
    }

    @Override
    protected ValueSerializer<Object> newDelegatingInstance(ValueSerializer<?> standard) {
      return new Writer(standard, type);
    }

    @Override
    public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
      Map<?, ?> map = (Map<?, ?>) value;
      if (hasTextKeyType && hasScalarKeys(map)) {
        super.serialize(map, generator, context);
      } else {
        context.writeValue(
            generator,
            map.entrySet().stream()
                .map(entry -> new Pair<>(entry.getKey(), entry.getValue()))
                .toList());
      }
    }

    private static boolean hasScalarKeys(Map<?, ?> map) {
      for (Object key : map.keySet()) {
        // Jackson reads an unpaired surrogate in a value, but not in a name.
        if (key instanceof String text
            ? TextEncoding.findUnpairedSurrogate(text) >= 0
            : key == null || !isScalar(key.getClass())) {
          return false;
        }
      }
      return true;
    }

    private static boolean isScalar(Class<?> type) {
      return ScalarFormat.findForType(type) != null;
    }
  }

  static final class Reader extends DelegatingDeserializer {
    private final JavaType type;

    Reader(ValueDeserializer<?> standard, JavaType type) {
      super(standard);
      this.type = type;
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
      return new Reader(standard, type);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) {
      if (!parser.hasToken(JsonToken.START_ARRAY)) {
        return type.getKeyType().hasRawClass(String.class)
            ? super.deserialize(parser, context)
            : readWithDistinctKeys(parser, context);
      }
      TypeFactory types = context.getTypeFactory();
      JavaType pairType =
          types.constructParametricType(Pair.class, type.getKeyType(), type.getContentType());
      List<Pair<?, ?>> pairs =
          context.readValue(parser, types.constructCollectionType(List.class, pairType));
      Map<@Nullable Object, @Nullable Object> map = createEmptyMap(context);
      for (Pair<?, ?> pair : pairs) {
        if (pair == null || map.containsKey(pair.key())) {
          throw DatabindException.from(parser, "a map entry is null or repeats a key: " + pair);
        }
        map.put(pair.key(), pair.value());
      }
      return map;
    }

    // The parser detects a repeated name, but not that "1" and "01" are the same key.
    private Object readWithDistinctKeys(JsonParser parser, DeserializationContext context) {
      Object outerKeys = context.getAttribute(SeenKeys.class);
      context.setAttribute(SeenKeys.class, new SeenKeys(new HashSet<>()));
      Object map = super.deserialize(parser, context);
      context.setAttribute(SeenKeys.class, outerKeys);
      return map;
    }

    @SuppressWarnings("unchecked") // The delegate reads the declared map type.
    private Map<@Nullable Object, @Nullable Object> createEmptyMap(DeserializationContext context) {
      try (JsonParser empty = context.createParser("{}")) {
        empty.nextToken();
        return (Map<@Nullable Object, @Nullable Object>) super.deserialize(empty, context);
      }
    }
  }

  static final class KeyWriter extends ValueSerializer<Object> {
    @Override
    public void serialize(Object key, JsonGenerator generator, SerializationContext context) {
      ScalarFormat format = Objects.requireNonNull(ScalarFormat.findForType(key.getClass()));
      generator.writeName(format.printer().apply(key));
    }
  }

  static final class KeyReader extends KeyDeserializer {
    private final Class<?> type;
    private final @Nullable ScalarFormat format;

    KeyReader(Class<?> type) {
      this.type = type;
      this.format =
          ScalarFormat.findForType(type.isAssignableFrom(String.class) ? String.class : type);
    }

    @Override
    public Object deserializeKey(String key, DeserializationContext context) {
      if (format == null) {
        throw DatabindException.from(
            context,
            "a map with keys of type %s is an array of objects with the fields key and value"
                .formatted(type.getSimpleName()));
      }
      try {
        Object value = format.parser().parseText(key);
        if (type != String.class
            && context.getAttribute(SeenKeys.class) instanceof SeenKeys seen
            && !seen.keys().add(value)) {
          throw new ScalarParser.InvalidValue(value + " occurs twice");
        }
        return value;
      } catch (ScalarParser.InvalidValue e) {
        throw DatabindException.from(context, "the key " + e.getMessage());
      }
    }
  }
}
