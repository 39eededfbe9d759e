package io.waybill.internal.binding.json;

import io.waybill.internal.binding.ScalarParser;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Function;
import javax.xml.datatype.XMLGregorianCalendar;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;

/**
 * The text form of a scalar type, which is JSON-B's.
 *
 * @param token the JSON token that a format annotation prescribes; null for the type's own
 */
record ScalarFormat(
    Class<?> type,
    ScalarParser parser,
    Function<Object, String> printer,
    @Nullable JsonToken token) {
  private static final List<Class<?>> ABSTRACT_TYPES =
      List.of(Path.class, ZoneId.class, TimeZone.class, Calendar.class, XMLGregorianCalendar.class);

  private static final ClassValue<Optional<ScalarFormat>> DEFAULTS =
      new ClassValue<>() {
        @Override
        protected Optional<ScalarFormat> computeValue(Class<?> type) {
          return Optional.ofNullable(createDefault(type));
        }
      };

  /** A format that is only read. */
  static ScalarFormat createForParser(Class<?> type, ScalarParser parser) {
    return new ScalarFormat(type, parser, Object::toString, null);
  }

  /** The default format, or null if the type is no scalar. */
  static @Nullable ScalarFormat findForType(Class<?> type) {
    return DEFAULTS.get(type).orElse(null);
  }

  /** This format as the annotations of the property, its class or its package change it. */
  ScalarFormat applyAnnotations(@Nullable BeanProperty property) {
    if (Number.class.isAssignableFrom(ScalarParser.boxType(type))) {
      var format = JsonbAnnotations.findInScope(property, JsonbNumberFormat.class);
      return format == null ? this : applyNumberFormat(format);
    } else if (isDateType()) {
      var format = JsonbAnnotations.findInScope(property, JsonbDateFormat.class);
      return format == null || format.value().equals(JsonbDateFormat.DEFAULT_FORMAT)
          ? this
          : applyDateFormat(format);
    }
    return this;
  }

  private boolean isDateType() {
    return Date.class.isAssignableFrom(type)
        || type == Calendar.class
        || type == XMLGregorianCalendar.class
        || (TemporalAccessor.class.isAssignableFrom(type)
            && !type.isEnum()
            && type != Year.class
            && !ZoneId.class.isAssignableFrom(type));
  }

  private static @Nullable ScalarFormat createDefault(Class<?> type) {
    ScalarParser parser = type.isArray() ? null : ScalarParser.findForType(type);
    if (parser != null) {
      return new ScalarFormat(type, parser, ScalarFormat::printDefault, null);
    } else if (type.getSuperclass() != null && type.getSuperclass().isEnum()) {
      return findForType(type.getSuperclass());
    }
    for (Class<?> base : ABSTRACT_TYPES) {
      if (type != base && base.isAssignableFrom(type)) {
        return findForType(base);
      }
    }
    return ABSTRACT_TYPES.contains(type) || Date.class.isAssignableFrom(type)
        ? createWithJsonb(type, JsonbBuilder.create())
        : null;
  }

  private static String printDefault(Object value) {
    return switch (value) {
      case Enum<?> constant -> constant.name();
      case Locale locale -> locale.toLanguageTag();
      case Date date -> printDefault(toInstant(date).atZone(ZoneId.of("UTC")));
      // toString omits seconds that are zero.
      case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      case OffsetTime time -> DateTimeFormatter.ISO_OFFSET_TIME.format(time);
      case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
      case OffsetDateTime time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
      case ZonedDateTime time -> DateTimeFormatter.ISO_ZONED_DATE_TIME.format(time);
      default -> value.toString();
    };
  }

  @SuppressWarnings("JavaUtilDate") // java.sql.Date does not support toInstant.
  private static Instant toInstant(Date date) {
    return Instant.ofEpochMilli(date.getTime());
  }

  // JSON-B's rules for legacy types and date patterns are left to its provider.
  private static ScalarFormat createWithJsonb(Class<?> type, Jsonb jsonb) {
    return new ScalarFormat(
        type,
        new ScalarParser(type, text -> jsonb.fromJson(JsonBinding.quoteString(text), type)),
        value -> (String) JsonBinding.readValue(jsonb.toJson(value, type), String.class),
        null);
  }

  private ScalarFormat applyDateFormat(JsonbDateFormat annotation) {
    String pattern = annotation.value();
    Locale locale = parseLocale(annotation.locale());
    ScalarFormat lenient =
        createWithJsonb(
            type, JsonbBuilder.create(new JsonbConfig().withDateFormat(pattern, locale)));
    if (pattern.equals(JsonbDateFormat.TIME_IN_MILLIS)) {
      return new ScalarFormat(type, lenient.parser, lenient.printer, JsonToken.VALUE_NUMBER_INT);
    }
    // The provider's resolver turns 31 February into 28 February.
    DateTimeFormatter strict =
        new DateTimeFormatterBuilder()
            .appendPattern(pattern)
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(locale)
            .withResolverStyle(ResolverStyle.STRICT);
    ScalarParser.Conversion conversion =
        text -> {
          try {
            var _ = strict.parse(text);
            return lenient.parser.parseText(text);
          } catch (RuntimeException _) {
            throw new ScalarParser.InvalidValue("expected an existing date of the form " + pattern);
          }
        };
    return new ScalarFormat(
        type, new ScalarParser(type, conversion), lenient.printer, JsonToken.VALUE_STRING);
  }

  private ScalarFormat applyNumberFormat(JsonbNumberFormat annotation) {
    var symbols = DecimalFormatSymbols.getInstance(parseLocale(annotation.locale()));
    var prototype = new DecimalFormat(annotation.value(), symbols);
    prototype.setParseBigDecimal(true);
    prototype.setStrict(true);
    // A DecimalFormat is not thread-safe, so each use has a clone.
    ScalarParser.Conversion conversion =
        text -> {
          Number number = ((DecimalFormat) prototype.clone()).parse(text);
          return parser.parseLiteral(
              number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString());
        };
    return new ScalarFormat(
        type,
        new ScalarParser(type, conversion),
        value -> ((DecimalFormat) prototype.clone()).format(value),
        JsonToken.VALUE_STRING);
  }

  private static Locale parseLocale(String tag) {
    return tag.equals(JsonbDateFormat.DEFAULT_LOCALE)
        ? Locale.getDefault()
        : Locale.forLanguageTag(tag);
  }
}
