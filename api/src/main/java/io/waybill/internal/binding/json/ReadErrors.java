package io.waybill.internal.binding.json;

import io.waybill.internal.binding.BindingRules;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.deser.DeserializationProblemHandler;

/** Makes Jackson's type mismatches name the value. */
final class ReadErrors extends DeserializationProblemHandler {
  @Override
  public Object handleUnexpectedToken(
      DeserializationContext context,
      JavaType type,
      JsonToken token,
      JsonParser parser,
      String message) {
    throw createMismatch(parser, type.getRawClass());
  }

  /** The error for a current token that cannot start a value of the type. */
  static DatabindException createMismatch(JsonParser parser, Class<?> type) {
    String found =
        switch (parser.currentToken()) {
          case START_ARRAY -> "an array";
          case START_OBJECT -> "an object";
          case VALUE_STRING -> BindingRules.quoteValue(parser.getString());
          default -> parser.getString();
        };
    return DatabindException.from(parser, found + " is not a valid " + type.getSimpleName());
  }
}
