package io.waybill.internal.binding.json;

import io.waybill.internal.binding.ScalarParser;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.util.TokenBuffer;

/** Reads the subtype that an object's discriminator field names. */
final class SubtypeDeserializer extends DelegatingDeserializer {
  private final JavaType type;
  private final Subtypes subtypes;
  private final ScalarDeserializer subtypeNames;
  private final @Nullable ScalarDeserializer enumConstants;
  private final Map<Class<?>, ValueDeserializer<?>> deserializers = new ConcurrentHashMap<>();

  SubtypeDeserializer(ValueDeserializer<?> ownType, JavaType type, Subtypes subtypes) {
    super(ownType);
    this.type = type;
    this.subtypes = subtypes;
    this.subtypeNames = createChoiceDeserializer(type.getRawClass(), subtypes.classes());
    Map<String, Enum<?>> constants = subtypes.getEnumConstants();
    this.enumConstants =
        constants.isEmpty() ? null : createChoiceDeserializer(type.getRawClass(), constants);
  }

  private static ScalarDeserializer createChoiceDeserializer(
      Class<?> type, Map<String, ?> choices) {
    return new ScalarDeserializer(
        ScalarFormat.createForParser(type, ScalarParser.createForChoices(type, choices)));
  }

  @Override
  protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> ownType) {
    return new SubtypeDeserializer(ownType, type, subtypes);
  }

  @Override
  public boolean isCachable() {
    return true;
  }

  @Override
  public Object deserialize(JsonParser parser, DeserializationContext context) {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      parser.nextToken();
    } else if (!ObjectDeserializer.isInsideObject(parser)) {
      if (enumConstants == null) {
        throw ReadErrors.createMismatch(parser, type.getRawClass());
      }
      return enumConstants.deserialize(parser, context);
    }
    if (isAtDiscriminator(parser)) {
      Class<?> subtype = readSubtype(parser, context);
      parser.nextToken();
      return readRemainingFields(subtype, parser, context);
    }
    // The discriminator is not the first field, so the others are buffered.
    Class<?> subtype = null;
    try (TokenBuffer fields = context.bufferForInputBuffering(parser)) {
      fields.writeStartObject();
      for (; parser.hasToken(JsonToken.PROPERTY_NAME); parser.nextToken()) {
        if (isAtDiscriminator(parser)) {
          subtype = readSubtype(parser, context);
        } else {
          fields.copyCurrentStructure(parser);
        }
      }
      fields.writeEndObject();
      if (subtype == null && type.isAbstract()) {
        throw DatabindException.from(
            parser,
            "the field \"%s\" is missing; it must be one of %s"
                .formatted(subtypes.key(), subtypes.classes().keySet()));
      }
      try (JsonParser buffered = fields.asParserOnFirstToken(context)) {
        buffered.nextToken();
        return readRemainingFields(
            subtype == null ? type.getRawClass() : subtype, buffered, context);
      }
    }
  }

  private boolean isAtDiscriminator(JsonParser parser) {
    return parser.hasToken(JsonToken.PROPERTY_NAME) && parser.currentName().equals(subtypes.key());
  }

  private Class<?> readSubtype(JsonParser parser, DeserializationContext context) {
    parser.nextToken();
    try {
      return (Class<?>) subtypeNames.deserialize(parser, context);
    } catch (DatabindException e) {
      throw e.prependPath(type.getRawClass(), subtypes.key());
    }
  }

  private Object readRemainingFields(
      Class<?> subtype, JsonParser parser, DeserializationContext context) {
    if (type.hasRawClass(subtype)) {
      return super.deserialize(parser, context);
    }
    ValueDeserializer<?> deserializer = deserializers.get(subtype);
    if (deserializer == null) {
      deserializer =
          context.findRootValueDeserializer(context.constructSpecializedType(type, subtype));
      deserializers.put(subtype, deserializer);
    }
    return deserializer.deserialize(parser, context);
  }
}
