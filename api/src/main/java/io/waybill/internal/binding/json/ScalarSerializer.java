package io.waybill.internal.binding.json;

import java.util.Date;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes a number, a boolean, or the text form of any other scalar. */
final class ScalarSerializer extends ValueSerializer<Object> {
  private final ScalarFormat format;
  private final @Nullable String declarationError;

  ScalarSerializer(ScalarFormat format, @Nullable String declarationError) {
    this.format = format;
    this.declarationError = declarationError;
  }

  @Override
  public ValueSerializer<?> createContextual(
      SerializationContext context, @Nullable BeanProperty property) {
    // JPA puts a java.sql.Timestamp in a Date field, and the reader expects the form of a Date.
    ScalarFormat declared =
        property != null && RoundTripCheck.getValueType(property) == Date.class
            ? Objects.requireNonNull(ScalarFormat.findForType(Date.class))
            : format;
    return new ScalarSerializer(
        declared.applyAnnotations(property),
        RoundTripCheck.findDeclarationError(property, declared.type()));
  }

  @Override
  public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
    if (declarationError != null) {
      throw DatabindException.from(generator, declarationError);
    } else if (format.token() == JsonToken.VALUE_STRING) {
      generator.writeString(format.printer().apply(value));
    } else if (format.token() == JsonToken.VALUE_NUMBER_INT) {
      generator.writeNumber(format.printer().apply(value));
    } else {
      writeDefault(value, generator);
    }
  }

  private void writeDefault(Object value, JsonGenerator generator) {
    switch (value) {
      case Boolean flag -> generator.writeBoolean(flag);
      case Integer number -> generator.writeNumber(number);
      case Long number -> generator.writeNumber(number);
      case Double number -> generator.writeNumber(number);
      case Float number -> generator.writeNumber(number);
      case Number number -> {
        String text = number.toString();
        RoundTripCheck.requireReadableLength(generator, text);
        generator.writeNumber(text);
      }
      default -> generator.writeString(format.printer().apply(value));
    }
  }
}
