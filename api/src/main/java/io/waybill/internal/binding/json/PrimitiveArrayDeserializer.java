package io.waybill.internal.binding.json;

import io.waybill.internal.binding.ScalarParser;
import java.lang.reflect.Array;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads an array of primitives by the rules for scalars, and a byte array also from Base64. */
final class PrimitiveArrayDeserializer extends ValueDeserializer<Object> {
  private static final ScalarDeserializer BASE64 =
      new ScalarDeserializer(
          ScalarFormat.createForParser(
              byte[].class, Objects.requireNonNull(ScalarParser.findForType(byte[].class))));

  private final Class<?> arrayType;
  private final ScalarDeserializer elements;

  PrimitiveArrayDeserializer(Class<?> arrayType) {
    this.arrayType = arrayType;
    this.elements =
        new ScalarDeserializer(
            Objects.requireNonNull(ScalarFormat.findForType(arrayType.componentType())));
  }

  @Override
  public Object deserialize(JsonParser parser, DeserializationContext context) {
    if (arrayType == byte[].class && parser.hasToken(JsonToken.VALUE_STRING)) {
      return BASE64.deserialize(parser, context);
    } else if (!parser.hasToken(JsonToken.START_ARRAY)) {
      throw ReadErrors.createMismatch(parser, arrayType);
    }
    Object array = Array.newInstance(arrayType.componentType(), 16);
    int length = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; length++) {
      if (length == Array.getLength(array)) {
        array = copyArray(array, length, 2 * length);
      }
      try {
        Array.set(array, length, readElement(parser, context));
      } catch (DatabindException e) {
        throw DatabindException.wrapWithPath(
            context, e, new JacksonException.Reference(arrayType, length));
      }
    }
    return copyArray(array, length, length);
  }

  private Object readElement(JsonParser parser, DeserializationContext context) {
    // Other languages write bytes as unsigned numbers.
    boolean isUnsignedByte =
        arrayType == byte[].class
            && parser.hasToken(JsonToken.VALUE_NUMBER_INT)
            && parser.getNumberType() == JsonParser.NumberType.INT
            && parser.getIntValue() >>> Byte.SIZE == 0;
    return isUnsignedByte
        ? (Object) (byte) parser.getIntValue()
        : elements.deserialize(parser, context);
  }

  private Object copyArray(Object array, int length, int capacity) {
    Object copy = Array.newInstance(arrayType.componentType(), capacity);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  @Override
  public boolean isCachable() {
    return true;
  }
}
