package io.waybill.internal.binding.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.ser.PropertyWriter;
import tools.jackson.databind.ser.std.StdSerializer;

/** Writes an object's discriminators and properties, unless its type could not be read back. */
final class ObjectSerializer extends StdSerializer<Object> {
  private record Layout(Map<String, String> discriminators, List<PropertyWriter> writers) {}

  private final ValueSerializer<?> standard;
  private final JavaType type;
  private final @Nullable BeanProperty property;
  private volatile @Nullable Layout layout;

  ObjectSerializer(ValueSerializer<?> standard, JavaType type, @Nullable BeanProperty property) {
    super(type);
    this.standard = standard;
    this.type = type;
    this.property = property;
  }

  @Override
  public void resolve(SerializationContext context) {
    standard.resolve(context);
  }

  @Override
  public ValueSerializer<?> createContextual(
      SerializationContext context, @Nullable BeanProperty property) {
    return new ObjectSerializer(standard, type, property);
  }

  @Override
  public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
    Layout fields = getLayout(generator);
    generator.writeStartObject(value);
    fields.discriminators().forEach(generator::writeStringProperty);
    for (PropertyWriter writer : fields.writers()) {
      try {
        writer.serializeAsProperty(value, generator, context);
      } catch (Exception e) {
        wrapAndThrow(context, e, value, writer.getName());
      }
    }
    generator.writeEndObject();
  }

  // Checked at the first value, so that a field that is always null may have any type.
  private Layout getLayout(JsonGenerator generator) {
    Layout result = layout;
    if (result == null) {
      List<PropertyWriter> writers = new ArrayList<>();
      standard.properties().forEachRemaining(writers::add);
      String error = RoundTripCheck.findObjectError(property, type, writers);
      if (error != null) {
        throw DatabindException.from(generator, error);
      }
      result = new Layout(Subtypes.getDiscriminators(type.getRawClass()), writers);
      layout = result;
    }
    return result;
  }
}
