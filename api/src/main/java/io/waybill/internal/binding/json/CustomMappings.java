package io.waybill.internal.binding.json;

import jakarta.json.JsonValue;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import jakarta.json.bind.annotation.JsonbTypeSerializer;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.util.ClassUtil;

/**
 * Runs an application's JSON-B adapters, serializers and deserializers, and binds JSON-P values.
 * All but adapters need JSON-P's streams, so the JSON-B provider runs them on their part of the
 * text.
 */
final class CustomMappings {
  private interface WriteFunction {
    void writeValue(Object value, JsonGenerator generator, SerializationContext context)
        throws Exception;
  }

  private interface ReadFunction {
    @Nullable Object readValue(JsonParser parser, DeserializationContext context) throws Exception;
  }

  private CustomMappings() {}

  static @Nullable ValueSerializer<Object> findSerializer(Annotated annotated) {
    JsonbTypeSerializer serializer = annotated.getAnnotation(JsonbTypeSerializer.class);
    JsonbTypeAdapter adapter = annotated.getAnnotation(JsonbTypeAdapter.class);
    if (serializer != null) {
      Jsonb jsonb =
          JsonbBuilder.create(
              new JsonbConfig()
                  .withSerializers(ClassUtil.createInstance(serializer.value(), true)));
      Type type = getGenericType(annotated);
      return new Serializer(
          (value, generator, _) -> generator.writeRawValue(jsonb.toJson(value, type)));
    } else if (adapter != null) {
      JsonbAdapter<Object, Object> instance = createAdapter(adapter);
      return new Serializer((value, generator, context) ->
          context.writeValue(generator, instance.adaptToJson(value)));
    } else if (JsonValue.class.isAssignableFrom(annotated.getRawType())) {
      return new Serializer((value, generator, _) -> generator.writeRawValue(value.toString()));
    }
    return null;
  }

  static @Nullable ValueDeserializer<Object> findDeserializer(
      MapperConfig<?> config, Annotated annotated) {
    JsonbTypeDeserializer deserializer = annotated.getAnnotation(JsonbTypeDeserializer.class);
    JsonbTypeAdapter adapter = annotated.getAnnotation(JsonbTypeAdapter.class);
    var jsonbConfig = new JsonbConfig();
    if (deserializer != null) {
      jsonbConfig.withDeserializers(ClassUtil.createInstance(deserializer.value(), true));
    } else if (adapter != null) {
      JsonbAdapter<Object, Object> instance = createAdapter(adapter);
      JavaType adaptedType =
          config.constructType(adapter.value()).findTypeParameters(JsonbAdapter.class)[1];
      return new Deserializer(
          (parser, context) -> instance.adaptFromJson(context.readValue(parser, adaptedType)));
    } else if (!JsonValue.class.isAssignableFrom(annotated.getRawType())) {
      return null;
    }
    Jsonb jsonb = JsonbBuilder.create(jsonbConfig);
    Type type = getGenericType(annotated);
    return new Deserializer(
        (parser, context) -> jsonb.fromJson(context.readTree(parser).toString(), type));
  }

  @SuppressWarnings("unchecked") // The annotation's class is a raw type.
  private static JsonbAdapter<Object, Object> createAdapter(JsonbTypeAdapter annotation) {
    return ClassUtil.createInstance(annotation.value(), true);
  }

  private static Type getGenericType(Annotated annotated) {
    return switch (annotated.getAnnotated()) {
      case Field field -> field.getGenericType();
      case Method setter when setter.getParameterCount() == 1 ->
          setter.getGenericParameterTypes()[0];
      case Method getter -> getter.getGenericReturnType();
      case null, default -> annotated.getRawType();
    };
  }

  private static final class Serializer extends ValueSerializer<Object> {
    private final WriteFunction function;

    Serializer(WriteFunction function) {
      this.function = function;
    }

    @Override
    public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
      try {
        function.writeValue(value, generator, context);
      } catch (Exception e) {
        throw e instanceof JacksonException known
            ? known
            : DatabindException.from(generator, e.toString(), e);
      }
    }
  }

  private static final class Deserializer extends ValueDeserializer<Object> {
    private final ReadFunction function;

    Deserializer(ReadFunction function) {
      this.function = function;
    }

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
      try {
        return function.readValue(parser, context);
      } catch (Exception e) {
        throw e instanceof JacksonException known
            ? known
            : DatabindException.from(parser, e.toString(), e);
      }
    }

    @Override
    public boolean isCachable() {
      return true;
    }
  }
}
