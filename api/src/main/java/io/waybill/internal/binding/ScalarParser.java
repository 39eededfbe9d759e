package io.waybill.internal.binding;

import static java.util.Map.entry;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Currency;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts the text of one field to exactly the value that it denotes, or throws. */
public final class ScalarParser {
  /** The conversion of text that has no surrounding whitespace. */
  public interface Conversion {
    /** Returns the value, or throws any exception if the text denotes none. */
    Object convert(String text) throws Exception;
  }

  /** The text is no value of the type. */
  public static final class InvalidValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The message gives the reason. */
    public InvalidValue(String message) {
      super(message);
    }
  }

  private static final Pattern WHITESPACE = Pattern.compile("\\s+");
  private static final Pattern THOUSANDS_OR_FRACTION = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.000");
  private static final Pattern OFFSET_WITHOUT_COLON = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");
  private static final Set<Class<?>> INTEGER_TYPES =
      Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class);
  private static final DateTimeFormatter UTC_BY_DEFAULT =
      DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC);

  private static final Map<Class<?>, Conversion> CONVERSIONS =
      Map.ofEntries(
          entry(String.class, text -> text),
          entry(Character.class, ScalarParser::parseCharacter),
          entry(Boolean.class, ScalarParser::parseBoolean),
          entry(Byte.class, text -> NumberParser.parseInteger(text, BigDecimal::byteValueExact)),
          entry(Short.class, text -> NumberParser.parseInteger(text, BigDecimal::shortValueExact)),
          entry(Integer.class, text -> NumberParser.parseInteger(text, BigDecimal::intValueExact)),
          entry(Long.class, text -> NumberParser.parseInteger(text, BigDecimal::longValueExact)),
          entry(Float.class, NumberParser::parseFloat),
          entry(Double.class, NumberParser::parseDouble),
          entry(BigInteger.class, NumberParser::parseBigInteger),
          entry(BigDecimal.class, NumberParser::parseDecimal),
          entry(Number.class, NumberParser::parseDecimal),
          entry(byte[].class, ScalarParser::parseBase64),
          entry(Currency.class, text -> Currency.getInstance(text.toUpperCase(Locale.ROOT))),
          entry(Locale.class, ScalarParser::parseLocale),
          entry(UUID.class, ScalarParser::parseUuid),
          entry(URI.class, URI::new),
          entry(URL.class, text -> new URI(text).toURL()),
          entry(Path.class, Path::of),
          entry(Date.class, acceptVariants(ScalarParser::parseDate)),
          entry(Duration.class, Duration::parse),
          entry(Instant.class, acceptVariants(Instant::parse)),
          entry(LocalDate.class, LocalDate::parse),
          entry(LocalDateTime.class, acceptVariants(LocalDateTime::parse)),
          entry(LocalTime.class, LocalTime::parse),
          entry(MonthDay.class, MonthDay::parse),
          entry(OffsetDateTime.class, acceptVariants(OffsetDateTime::parse)),
          entry(OffsetTime.class, OffsetTime::parse),
          entry(Period.class, Period::parse),
          entry(Year.class, Year::parse),
          entry(YearMonth.class, text -> YearMonth.parse(text.replaceFirst("^(?=\\d{5})", "+"))),
          entry(ZonedDateTime.class, acceptVariants(ZonedDateTime::parse)),
          entry(ZoneId.class, ZoneId::of),
          entry(ZoneOffset.class, ZoneOffset::of));

  private final Class<?> type;
  private final Conversion conversion;
  private final boolean whitespaceSignificant;
  private final boolean integral;

  /** A parser for the type that uses the given conversion. */
  public ScalarParser(Class<?> type, Conversion conversion) {
    this.type = type;
    this.conversion = conversion;
    this.integral = INTEGER_TYPES.contains(boxType(type));
    this.whitespaceSignificant =
        type == String.class || type == Path.class || boxType(type) == Character.class;
  }

  /** The parser for an enum or a value type of the JDK; null for any other type. */
  public static @Nullable ScalarParser findForType(Class<?> type) {
    if (type.isEnum()) {
      Map<String, Object> constants = new LinkedHashMap<>();
      for (Object constant : type.getEnumConstants()) {
        constants.put(((Enum<?>) constant).name(), constant);
      }
      return createForChoices(type, constants);
    }
    Conversion conversion = CONVERSIONS.get(boxType(type));
    return conversion == null ? null : new ScalarParser(type, conversion);
  }

  /** A parser that accepts each choice's name, also in another letter case if that is unique. */
  public static ScalarParser createForChoices(Class<?> type, Map<String, ?> choices) {
    Map<String, String> names =
        BindingRules.indexUniquely(choices.keySet(), ScalarParser::normalizeChoice);
    return new ScalarParser(
        type,
        text -> {
          String name = choices.containsKey(text) ? text : names.get(normalizeChoice(text));
          Object choice = name == null ? null : choices.get(name);
          if (choice == null) {
            throw new InvalidValue("expected one of " + choices.keySet());
          }
          return choice;
        });
  }

  /** The wrapper class of a primitive type, or else the type itself. */
  public static Class<?> boxType(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  /** Returns the value, or throws an {@link InvalidValue} that names the text and the type. */
  public Object parseText(String text) {
    if (integral && text.contains(".") && THOUSANDS_OR_FRACTION.matcher(text.strip()).matches()) {
      throw createError(text, ": the dot could be a thousands separator");
    }
    return parseLiteral(text);
  }

  /** Like {@link #parseText}, for a notation in which a dot is always the decimal point. */
  public Object parseLiteral(String text) {
    try {
      return conversion.convert(whitespaceSignificant ? text : text.strip());
    } catch (Exception e) {
      throw createError(text, e instanceof InvalidValue ? ": " + e.getMessage() : "");
    }
  }

  private InvalidValue createError(String text, String reason) {
    return new InvalidValue(
        BindingRules.quoteValue(text) + " is not a valid " + type.getSimpleName() + reason);
  }

  // SQL and Python put a space before the time, and strftime writes an offset as +0100.
  private static Conversion acceptVariants(Conversion iso) {
    return text -> {
      try {
        return iso.convert(text);
      } catch (DateTimeParseException _) {
        return iso.convert(
            OFFSET_WITHOUT_COLON.matcher(text.replace(' ', 'T')).replaceFirst("$1:$2"));
      }
    };
  }

  private static String normalizeChoice(String name) {
    return name.toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_');
  }

  private static char parseCharacter(String text) {
    if (text.length() != 1) {
      throw new InvalidValue("expected one character");
    }
    return text.charAt(0);
  }

  private static boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new InvalidValue("expected true or false");
    };
  }

  private static byte[] parseBase64(String text) {
    try {
      return Base64.getDecoder()
          .decode(WHITESPACE.matcher(text).replaceAll("").replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException _) {
      throw new InvalidValue("expected Base64");
    }
  }

  private static Locale parseLocale(String text) {
    return new Locale.Builder().setLanguageTag(text.replace('_', '-')).build();
  }

  // UUID.fromString pads short groups and truncates long ones.
  private static UUID parseUuid(String text) {
    UUID uuid = UUID.fromString(text);
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new InvalidValue("expected groups of 8, 4, 4, 4 and 12 digits");
    }
    return uuid;
  }

  private static Date parseDate(String text) {
    Instant instant = UTC_BY_DEFAULT.parse(text, Instant::from);
    if (!instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
      throw new InvalidValue("a Date holds only milliseconds");
    }
    return Date.from(instant);
  }
}
