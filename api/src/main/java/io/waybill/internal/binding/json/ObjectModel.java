package io.waybill.internal.binding.json;

import io.waybill.internal.binding.BindingRules;
import jakarta.json.bind.annotation.JsonbProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.util.ClassUtil;

/** The readable properties of a class by their JSON names, and how the class is instantiated. */
final class ObjectModel {
  /** Marks a property that the JSON object does not have. */
  enum Absent {
    VALUE
  }

  record Property(int index, String name, SettableBeanProperty settable) {}

  private final Class<?> type;
  private final ValueInstantiator instantiator;
  private final List<Property> properties = new ArrayList<>();
  private final Map<String, Property> byName = new HashMap<>();
  private final Map<String, Property> byNormalizedName;
  private final Set<String> writeOnlyNames = new HashSet<>();
  private final Map<String, String> discriminators;
  private final @Nullable String instantiationError;

  ObjectModel(BeanDeserializerBase standard, List<BeanPropertyDefinition> definitions) {
    type = standard.handledType();
    instantiator = standard.getValueInstantiator();
    discriminators = Subtypes.getDiscriminators(type);
    standard.creatorProperties().forEachRemaining(this::addProperty);
    standard
        .properties()
        .forEachRemaining(settable -> {
          if (!settable.isCreatorProperty()) {
            addProperty(settable);
          }
        });
    byNormalizedName =
        BindingRules.indexUniquely(
            byName.values(), property -> BindingRules.normalizeName(property.name()));
    for (BeanPropertyDefinition definition : definitions) {
      if (definition.getAccessor() != null) {
        writeOnlyNames.add(
            JsonbAnnotations.getJsonName(definition.getAccessor(), definition.getName()));
      }
    }
    // JSON-B applies a getter's annotation only to writing, so senders may use the Java name.
    for (Property property : properties) {
      var member = property.settable().getMember();
      if (!property.settable().isCreatorProperty()
          && JsonbAnnotations.isOnGetterOnly(member, JsonbProperty.class)) {
        byName.putIfAbsent(property.settable().getName(), property);
      }
    }
    instantiationError = findInstantiationError();
  }

  private void addProperty(SettableBeanProperty settable) {
    String name = JsonbAnnotations.getJsonName(settable);
    if (!settable.isIgnorable() && !byName.containsKey(name)) {
      var property = new Property(properties.size(), name, settable);
      properties.add(property);
      byName.put(name, property);
    }
  }

  private @Nullable String findInstantiationError() {
    if (BindingRules.isJdkClass(type)) {
      return type.getName() + " has no JSON form; add @JsonbTypeAdapter";
    } else if (instantiator.canCreateFromObjectWith() || instantiator.canCreateUsingDefault()) {
      return null;
    }
    return type.getName()
        + " cannot be instantiated; make it a record, or a top-level or static class with a"
        + " no-argument constructor or a @JsonbCreator";
  }

  @Nullable String getInstantiationError() {
    return instantiationError;
  }

  List<Property> getProperties() {
    return properties;
  }

  @Nullable Property findProperty(String name) {
    return byName.get(name);
  }

  @Nullable Property findPropertyByNormalizedName(String name) {
    return writeOnlyNames.contains(name)
        ? null
        : byNormalizedName.get(BindingRules.normalizeName(name));
  }

  /** Whether the class writes this field, which is no readable property. */
  boolean isWriteOnlyName(String name) {
    return writeOnlyNames.contains(name) || discriminators.containsKey(name);
  }

  /** Throws if the field says that the object is of another type. */
  void checkDiscriminator(String name, JsonParser parser) {
    String expected = discriminators.get(name);
    if (expected != null && !expected.equalsIgnoreCase(parser.getString())) {
      throw DatabindException.from(
              parser,
              "found %s, expected \"%s\""
                  .formatted(BindingRules.quoteValue(parser.getString()), expected))
          .prependPath(type, name);
    }
  }

  /** Throws unless an object with no known field is a plausible value of the class. */
  void checkWithoutKnownField(@Nullable String unknownName, JsonParser parser) {
    if (unknownName != null && !properties.isEmpty()) {
      throw DatabindException.from(
          parser, BindingRules.describeUnknownFields(unknownName, byName.keySet()));
    }
    // Null fields are not written, so {} is valid unless a component cannot be null.
    for (Property property : properties) {
      if (type.isRecord() && property.settable().getType().isPrimitive()) {
        throw DatabindException.from(
            parser, "the object is empty, expected the field " + property.name());
      }
    }
  }

  @Nullable Object[] createAbsentValues() {
    var values = new Object[properties.size()];
    Arrays.fill(values, Absent.VALUE);
    return values;
  }

  Object createInstance(@Nullable Object[] values, DeserializationContext context) {
    Object instance =
        instantiator.canCreateFromObjectWith()
            ? instantiator.createFromObjectWith(context, collectArguments(values, context))
            : instantiator.createUsingDefault(context);
    for (Property property : properties) {
      if (!property.settable().isCreatorProperty()
          && !(values[property.index()] instanceof Absent)) {
        try {
          property.settable().set(context, instance, values[property.index()]);
        } catch (DatabindException e) {
          throw e.prependPath(type, property.name());
        }
      }
    }
    return instance;
  }

  private @Nullable Object[] collectArguments(
      @Nullable Object[] values, DeserializationContext context) {
    SettableBeanProperty[] parameters = instantiator.getFromObjectArguments(context.getConfig());
    var arguments = new Object[parameters.length];
    for (int i = 0; i < arguments.length; i++) {
      if (parameters[i].getType().isPrimitive()) {
        arguments[i] = ClassUtil.defaultValue(parameters[i].getType().getRawClass());
      }
    }
    for (Property property : properties) {
      if (property.settable().isCreatorProperty()) {
        Object value = values[property.index()];
        int index = property.settable().getCreatorIndex();
        if (!(value instanceof Absent)) {
          arguments[index] = value;
        } else if (arguments[index] == null) {
          ValueDeserializer<?> deserializer = property.settable().getValueDeserializer();
          arguments[index] = deserializer.getAbsentValue(context);
        }
      }
    }
    return arguments;
  }
}
