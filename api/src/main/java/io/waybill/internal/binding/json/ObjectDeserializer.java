package io.waybill.internal.binding.json;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.util.TokenBuffer;

/**
 * Matches a JSON object's fields to the properties that Jackson found. Jackson's own matching
 * cannot prefer an exact name to another spelling, nor report that no field matched.
 */
final class ObjectDeserializer extends DelegatingDeserializer {
  private record BufferedField(String name, TokenBuffer value) {}

  private final List<BeanPropertyDefinition> definitions;
  private volatile @Nullable ObjectModel model;

  ObjectDeserializer(ValueDeserializer<?> standard, List<BeanPropertyDefinition> definitions) {
    super(standard);
    this.definitions = definitions;
  }

  @Override
  protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
    return new ObjectDeserializer(standard, definitions);
  }

  /** Built on first use, because Jackson resolves recursive types after it creates this. */
  ObjectModel getModel() {
    ObjectModel result = model;
    if (result == null) {
      result = new ObjectModel((BeanDeserializerBase) getDelegatee(), definitions);
      model = result;
    }
    return result;
  }

  /** Whether a {@link SubtypeDeserializer} has consumed the start of the current object. */
  static boolean isInsideObject(JsonParser parser) {
    return parser.hasToken(JsonToken.PROPERTY_NAME) || parser.hasToken(JsonToken.END_OBJECT);
  }

  @Override
  public Object deserialize(JsonParser parser, DeserializationContext context) {
    ObjectModel type = getModel();
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      parser.nextToken();
    } else if (!isInsideObject(parser)) {
      throw ReadErrors.createMismatch(parser, handledType());
    }
    if (type.getInstantiationError() != null) {
      throw DatabindException.from(parser, type.getInstantiationError());
    }
    @Nullable Object[] values = type.createAbsentValues();
    Map<ObjectModel.Property, BufferedField> inexactFields = null;
    String unknownName = null;
    boolean anyKnown = false;
    for (; parser.hasToken(JsonToken.PROPERTY_NAME); parser.nextToken()) {
      String name = parser.currentName();
      parser.nextToken();
      ObjectModel.Property property = type.findProperty(name);
      if (property != null) {
        values[property.index()] = readField(property, name, parser, context);
        anyKnown = true;
        continue;
      }
      type.checkDiscriminator(name, parser);
      property = type.findPropertyByNormalizedName(name);
      if (property != null) {
        inexactFields = inexactFields == null ? new HashMap<>() : inexactFields;
        var field = new BufferedField(name, context.bufferAsCopyOfValue(parser));
        BufferedField earlier = inexactFields.put(property, field);
        if (earlier != null) {
          throw DatabindException.from(
              parser,
              "the fields \"%s\" and \"%s\" both match %s"
                  .formatted(earlier.name(), name, property.name()));
        }
      }
      if (property != null || type.isWriteOnlyName(name)) {
        anyKnown = true;
      } else if (unknownName == null) {
        unknownName = name;
      }
      parser.skipChildren();
    }
    if (!anyKnown) {
      type.checkWithoutKnownField(unknownName, parser);
    } else if (inexactFields != null) {
      readInexactFields(inexactFields, values, context);
    }
    return type.createInstance(values, context);
  }

  private void readInexactFields(
      Map<ObjectModel.Property, BufferedField> fields,
      @Nullable Object[] values,
      DeserializationContext context) {
    fields.forEach((property, field) -> {
      if (values[property.index()] instanceof ObjectModel.Absent) {
        try (JsonParser parser = field.value().asParserOnFirstToken(context)) {
          values[property.index()] = readField(property, field.name(), parser, context);
        }
      }
    });
  }

  private @Nullable Object readField(
      ObjectModel.Property property,
      String name,
      JsonParser parser,
      DeserializationContext context) {
    try {
      return property.settable().deserialize(parser, context);
    } catch (RuntimeException e) {
      throw DatabindException.wrapWithPath(
          context, e, new JacksonException.Reference(handledType(), name));
    }
  }
}
