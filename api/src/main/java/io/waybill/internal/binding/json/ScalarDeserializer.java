package io.waybill.internal.binding.json;

import io.waybill.internal.binding.ScalarParser;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.util.AccessPattern;

/** Reads a scalar from the token's text, so that no conversion of Jackson's can alter it. */
final class ScalarDeserializer extends ValueDeserializer<Object> {
  private final ScalarFormat format;
  private final ScalarParser numberTokenParser;

  ScalarDeserializer(ScalarFormat format) {
    this.format = format;
    // A number format describes strings. In a JSON number, the dot is always the decimal point.
    this.numberTokenParser =
        Number.class.isAssignableFrom(ScalarParser.boxType(format.type()))
            ? Objects.requireNonNull(ScalarParser.findForType(format.type()))
            : format.parser();
  }

  @Override
  public ValueDeserializer<?> createContextual(
      DeserializationContext context, @Nullable BeanProperty property) {
    return new ScalarDeserializer(format.applyAnnotations(property));
  }

  @Override
  public Object deserialize(JsonParser parser, DeserializationContext context) {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_STRING && format.type() == String.class) {
      return parser.getString();
    } else if (token == JsonToken.VALUE_NUMBER_INT
        && format.type() == int.class
        && parser.getNumberType() == JsonParser.NumberType.INT) {
      return parser.getIntValue();
    } else if (!token.isScalarValue() || token == JsonToken.VALUE_NULL) {
      throw ReadErrors.createMismatch(parser, format.type());
    }
    try {
      return token.isNumeric()
          ? numberTokenParser.parseLiteral(parser.getString())
          : format.parser().parseText(parser.getString());
    } catch (ScalarParser.InvalidValue e) {
      throw DatabindException.from(parser, e.getMessage());
    }
  }

  @Override
  public @Nullable Object getNullValue(DeserializationContext context) {
    if (format.type().isPrimitive()) {
      throw DatabindException.from(context, "null is not a valid " + format.type());
    }
    return null;
  }

  @Override
  public AccessPattern getNullAccessPattern() {
    return AccessPattern.DYNAMIC;
  }

  @Override
  public Class<?> handledType() {
    return format.type();
  }

  @Override
  public boolean isCachable() {
    return true;
  }
}
