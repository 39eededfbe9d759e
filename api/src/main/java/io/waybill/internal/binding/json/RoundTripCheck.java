package io.waybill.internal.binding.json;

import io.waybill.internal.binding.ScalarParser;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ser.PropertyWriter;

/** Finds, at the sender, the reasons why a worker with the same types could not read a value. */
final class RoundTripCheck {
  private static final int MAX_CONTAINER_DEPTH = 32;
  private static final Set<Class<?>> UNTYPED =
      Set.of(Object.class, Serializable.class, Number.class);

  private RoundTripCheck() {}

  /** The declared class of the property's value, or of its elements. */
  static Class<?> getValueType(BeanProperty property) {
    JavaType type = property.getType();
    // Bounded, because a collection class may contain itself.
    for (int depth = 0; depth < MAX_CONTAINER_DEPTH && type.getContentType() != null; depth++) {
      type = type.getContentType();
    }
    return ScalarParser.boxType(type.getRawClass());
  }

  /** Why the property's reader would not produce the actual class; null if it would. */
  static @Nullable String findDeclarationError(@Nullable BeanProperty property, Class<?> actual) {
    // The sender sees only a type variable's bound, and the worker has its argument.
    if (property == null
        || hasOwnDeserializer(property)
        || property.getMember().getDeclaringClass().getTypeParameters().length > 0) {
      return null;
    }
    Class<?> declared = getValueType(property);
    if (declared == actual
        || UNTYPED.contains(declared)
        || !declared.isAssignableFrom(actual)
        || ScalarFormat.findForType(declared) != null
        || declared.isAnnotationPresent(JsonbTypeDeserializer.class)) {
      return null;
    }
    Subtypes subtypes = Subtypes.findForType(declared);
    if (subtypes == null || !Subtypes.canSelect(declared, actual)) {
      return "a %s would be read as %s; make that type sealed, or add @JsonbTypeInfo to it"
          .formatted(actual.getName(), declared.getName());
    } else if (actual.isEnum()
        && !subtypes.getEnumConstants().values().containsAll(List.of(actual.getEnumConstants()))) {
      return "%s shares a constant's name with another enum that implements %s"
          .formatted(actual.getName(), declared.getName());
    }
    return null;
  }

  /** Why an object with these fields would not be read back; null if it would. */
  static @Nullable String findObjectError(
      @Nullable BeanProperty property, JavaType type, List<PropertyWriter> writers) {
    String error = findDeclarationError(property, type.getRawClass());
    if (error != null || (property != null && hasOwnDeserializer(property))) {
      return error;
    }
    Set<String> names = new HashSet<>(Subtypes.getDiscriminators(type.getRawClass()).keySet());
    for (PropertyWriter writer : writers) {
      if (!names.add(writer.getName())) {
        return "two properties have the JSON name " + writer.getName();
      }
    }
    Object deserializer = JsonBinding.findDeserializer(type);
    if (deserializer instanceof SubtypeDeserializer subtypes) {
      deserializer = subtypes.getDelegatee();
    }
    if (!(deserializer instanceof ObjectDeserializer objects)) {
      return null;
    }
    ObjectModel model = objects.getModel();
    for (ObjectModel.Property readable : model.getProperties()) {
      if (readable.settable().isCreatorProperty() && !names.contains(readable.name())) {
        return "the constructor parameter %s of %s matches none of its fields %s"
            .formatted(readable.name(), type.getRawClass().getName(), names);
      }
    }
    return model.getInstantiationError();
  }

  static void requireReadableLength(JsonGenerator generator, String number) {
    if (number.length() > StreamReadConstraints.DEFAULT_MAX_NUM_LEN) {
      throw DatabindException.from(
          generator,
          "a number has at most " + StreamReadConstraints.DEFAULT_MAX_NUM_LEN + " characters");
    }
  }

  private static boolean hasOwnDeserializer(BeanProperty property) {
    return property.getAnnotation(JsonbTypeDeserializer.class) != null;
  }
}
