package io.waybill.web.http;

import io.waybill.Limits;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Parses request parameters. A blank value counts as absent, and a validation error names its
 * field.
 */
public final class ParameterParser {
  private ParameterParser() {}

  /** Parses {@code input} with {@code parser}. Returns empty if it is null or blank. */
  public static <T> Optional<T> parseOptional(
      String field, @Nullable String input, Function<String, T> parser) {
    if (input == null || input.isBlank()) {
      return Optional.empty();
    }
    try {
      return Optional.of(parser.apply(input.strip()));
    } catch (WaybillException e) {
      throw e.field() == null ? e.inField(field) : e;
    }
  }

  /** The text without surrounding spaces, or null if there is none. */
  public static @Nullable String stripToNull(@Nullable String input) {
    return input == null || input.isBlank() ? null : input.strip();
  }

  /** Returns the stripped text, or throws if it is null or blank. */
  public static String requireText(String field, @Nullable String input) {
    return parseOptional(field, input, text -> text)
        .orElseThrow(() -> createMissingValueError(field));
  }

  /** Parses an optional integer. */
  public static Optional<Integer> parseOptionalInt(String field, @Nullable String input) {
    return parseOptional(field, input, ParameterParser::parseInt);
  }

  /** Parses an integer. */
  public static int parseInt(String text) {
    if (!text.matches("[+-]?\\d{1,9}(\\.0)?")) {
      throw WaybillException.invalid("\"%s\" is not a whole number of up to nine digits", text);
    }
    return new BigDecimal(text).intValue();
  }

  /** Parses a flag, which is false when absent and true when present without a value. */
  public static boolean parseFlag(String field, @Nullable String input) {
    return parseOptional(field, input, Setting::flag).orElse(input != null);
  }

  /** Parses the {@code wait} parameter, the long poll timeout. */
  public static Optional<Duration> parseWaitTimeout(@Nullable String input) {
    return parseOptional(
        "wait",
        input,
        text -> {
          Duration timeout = Durations.parse(text);
          if (timeout.compareTo(Limits.WAIT) > 0) {
            throw WaybillException.invalid("the longest wait is %s", Durations.format(Limits.WAIT));
          }
          return timeout;
        });
  }

  /** Creates the error for a missing required parameter. */
  public static WaybillException createMissingValueError(String field) {
    return WaybillException.invalid("a value is needed").inField(field);
  }
}
