package io.waybill.internal.binding.json;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.Deserializers;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.std.ToEmptyObjectSerializer;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.MapType;
import tools.jackson.databind.util.NameTransformer;

/** Selects the serializer and the deserializer for each kind of type. */
final class StrictBindingModule extends SimpleModule {
  private static final long serialVersionUID = 1L;

  @Override
  public void setupModule(SetupContext context) {
    context.addDeserializers(new ScalarDeserializers());
    context.addKeyDeserializers((type, _, _) -> new MapBinding.KeyReader(type.getRawClass()));
    context.addDeserializerModifier(new DeserializerSelection());
    context.addSerializerModifier(new SerializerSelection());
  }

  private static final class ScalarDeserializers extends Deserializers.Base {
    @Override
    public @Nullable ValueDeserializer<?> findBeanDeserializer(
        JavaType type, DeserializationConfig config, BeanDescription.Supplier bean) {
      ScalarFormat format = ScalarFormat.findForType(type.getRawClass());
      return format == null ? null : new ScalarDeserializer(format);
    }

    @Override
    public @Nullable ValueDeserializer<?> findEnumDeserializer(
        JavaType type, DeserializationConfig config, BeanDescription.Supplier bean) {
      return findBeanDeserializer(type, config, bean);
    }

    @Override
    public boolean hasDeserializerFor(DeserializationConfig config, Class<?> type) {
      return ScalarFormat.findForType(type) != null;
    }
  }

  private static final class DeserializerSelection extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1L;

    @Override
    public ValueDeserializer<?> modifyDeserializer(
        DeserializationConfig config,
        BeanDescription.Supplier bean,
        ValueDeserializer<?> standard) {
      ValueDeserializer<?> deserializer =
          standard instanceof BeanDeserializerBase
              ? new ObjectDeserializer(standard, bean.get().findProperties())
              : standard;
      Subtypes subtypes = Subtypes.findForType(bean.getBeanClass());
      return subtypes == null
          ? deserializer
          : new SubtypeDeserializer(deserializer, bean.getType(), subtypes);
    }

    @Override
    public ValueDeserializer<?> modifyArrayDeserializer(
        DeserializationConfig config,
        ArrayType type,
        BeanDescription.Supplier bean,
        ValueDeserializer<?> standard) {
      return type.getContentType().isPrimitive()
          ? new PrimitiveArrayDeserializer(type.getRawClass())
          : standard;
    }

    @Override
    public ValueDeserializer<?> modifyMapDeserializer(
        DeserializationConfig config,
        MapType type,
        BeanDescription.Supplier bean,
        ValueDeserializer<?> standard) {
      return new MapBinding.Reader(standard, type);
    }
  }

  private static final class SerializerSelection extends ValueSerializerModifier {
    private static final long serialVersionUID = 1L;

    @Override
    public List<BeanPropertyWriter> orderProperties(
        SerializationConfig config, BeanDescription.Supplier bean, List<BeanPropertyWriter> all) {
      List<String> order = JsonbAnnotations.getPropertyOrder(bean.getBeanClass());
      all.sort(
          Comparator.<BeanPropertyWriter>comparingInt(
                  writer -> Math.floorMod(order.indexOf(writer.getName()), order.size() + 1))
              .thenComparing((BeanPropertyWriter writer) -> JsonbAnnotations.getJsonName(writer)));
      all.replaceAll(SerializerSelection::applyJsonName);
      return all;
    }

    private static BeanPropertyWriter applyJsonName(BeanPropertyWriter writer) {
      return writer.rename(
          new NameTransformer() {
            @Override
            public String transform(String name) {
              return JsonbAnnotations.getJsonName(writer);
            }

            @Override
            public String reverse(String name) {
              return writer.getName();
            }
          });
    }

    @Override
    public ValueSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> standard) {
      Class<?> type = bean.getBeanClass();
      ScalarFormat format = ScalarFormat.findForType(type);
      if (format != null) {
        return type == String.class ? standard : new ScalarSerializer(format, null);
      }
      boolean isObject =
          standard instanceof BeanSerializerBase
              || (standard instanceof ToEmptyObjectSerializer && type != Object.class);
      return isObject ? new ObjectSerializer(standard, bean.getType(), null) : standard;
    }

    @Override
    public ValueSerializer<?> modifyEnumSerializer(
        SerializationConfig config,
        JavaType type,
        BeanDescription.Supplier bean,
        ValueSerializer<?> standard) {
      return modifySerializer(config, bean, standard);
    }

    @Override
    public ValueSerializer<?> modifyMapSerializer(
        SerializationConfig config,
        MapType type,
        BeanDescription.Supplier bean,
        ValueSerializer<?> standard) {
      return new MapBinding.Writer(standard, type);
    }

    @Override
    public ValueSerializer<?> modifyKeySerializer(
        SerializationConfig config,
        JavaType type,
        BeanDescription.Supplier bean,
        ValueSerializer<?> standard) {
      return type.hasRawClass(String.class) ? standard : new MapBinding.KeyWriter();
    }
  }
}
