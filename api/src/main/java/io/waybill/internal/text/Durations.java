package io.waybill.internal.text;

import io.waybill.Limits;
import io.waybill.WaybillException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations as people write them: {@code 500ms}, {@code 1h 30m}, {@code 2 weeks}, {@code 00:05:00},
 * {@code PT5S}.
 */
public final class Durations {
  private record Unit(String symbol, long millis, String namePattern) {}

  // Accepted as input, but formatted as days.
  private static final Unit WEEK = new Unit("w", 604_800_000, "w|wks?|weeks?");

  private static final List<Unit> UNITS =
      List.of(
          WEEK,
          new Unit("d", 86_400_000, "d|days?"),
          new Unit("h", 3_600_000, "h|hrs?|hours?"),
          new Unit("m", 60_000, "m|mins?|minutes?"),
          new Unit("s", 1000, "s|secs?|seconds?"),
          new Unit("ms", 1, "ms|msecs?|millis|milliseconds?"));

  // A comma before three digits may be a thousands separator, so it is not accepted as a decimal
  // comma.
  private static final Pattern PART =
      Pattern.compile(
          "\\G *(\\d{1,15}(?:\\.\\d{1,9}|,\\d{1,2})?|\\.\\d{1,9}) *([a-z]+) *(?:,|and)?");

  // H:MM:SS, with optional days as .NET ("1.02:03:04") and Python ("1 day, 2:03:04") print them.
  private static final Pattern CLOCK_NOTATION =
      Pattern.compile(
          "(?:(\\d{1,9})(?:\\.| days?,? ))?(\\d{1,9}):([0-5]\\d):([0-5]\\d(?:\\.\\d{1,9})?)");

  private static final Pattern ISO_WEEKS = Pattern.compile("p(\\d{1,9})w");
  private static final Pattern CALENDAR_UNIT =
      Pattern.compile("p[^t]*[ym].*|.*\\d *(?:mos?|mons?|months?|y|yrs?|years?)\\b.*");

  private Durations() {}

  /** Parses a duration. A number without a unit is rejected, except 0. */
  public static Duration parse(String text) {
    String normalized = normalizeNotation(Strings.normalizeSpaces(text).toLowerCase(Locale.ROOT));
    if (normalized.equals("0")) {
      return Duration.ZERO;
    }
    if (normalized.matches("\\d+:\\d\\d")) {
      throw WaybillException.invalid(
          "The duration \"%s\" could be hours and minutes or minutes and seconds; write H:MM:SS, like 00:05:00, or units, like 5m",
          text);
    }
    if (CALENDAR_UNIT.matcher(normalized).matches()) {
      throw WaybillException.invalid(
          "The duration \"%s\" has no fixed length, because months and years vary; write days or weeks, like 30d",
          text);
    }
    if (normalized.startsWith("p")) {
      try {
        return requireInRange(Duration.parse(normalized));
      } catch (DateTimeParseException e) {
        throw createParseError(text);
      }
    }
    BigDecimal millis = BigDecimal.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(normalized); part.find(); end = part.end()) {
      String name = part.group(2);
      Unit unit =
          UNITS.stream()
              .filter(candidate -> name.matches(candidate.namePattern))
              .findFirst()
              .orElseThrow(() -> createParseError(text));
      var amount = new BigDecimal(part.group(1).replace(',', '.'));
      millis = millis.add(amount.multiply(BigDecimal.valueOf(unit.millis)));
    }
    if (end == 0 || end < normalized.length()) {
      throw createParseError(text);
    }
    // Rounded up, because zero means "never" for a time to live.
    millis = millis.setScale(0, RoundingMode.CEILING);
    return requireInRange(
        Duration.ofMillis(millis.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue()));
  }

  /** Rewrites clock notation, ISO weeks and "an hour" as numbers with units. */
  private static String normalizeNotation(String text) {
    Matcher clock = CLOCK_NOTATION.matcher(text);
    if (clock.matches()) {
      return clock.replaceFirst((clock.group(1) == null ? "" : "$1d ") + "$2h $3m $4s");
    }
    Matcher weeks = ISO_WEEKS.matcher(text);
    return weeks.matches() ? weeks.group(1) + "w" : text.replaceFirst("^an? ", "1 ");
  }

  /** Formats a duration, to the millisecond, in a form that {@link #parse} accepts. */
  public static String format(Duration duration) {
    var text = new StringJoiner(" ").setEmptyValue("0s");
    long remainingMillis = duration.toMillis();
    for (Unit unit : UNITS) {
      if (!unit.equals(WEEK) && remainingMillis >= unit.millis) {
        text.add(remainingMillis / unit.millis + unit.symbol);
        remainingMillis %= unit.millis;
      }
    }
    return text.toString();
  }

  /**
   * Returns {@code duration} if it is between zero and {@link Limits#DURATION}, and otherwise
   * throws.
   */
  public static Duration requireInRange(Duration duration) {
    if (duration.isNegative() || duration.compareTo(Limits.DURATION) > 0) {
      throw WaybillException.invalid(
          "a duration must be between 0 and %s", format(Limits.DURATION));
    }
    return duration;
  }

  private static WaybillException createParseError(String text) {
    return WaybillException.invalid(
        "\"%s\" is not a duration; write a number and a unit, like 500ms, 10s, 1h 30m, 2d or 1w",
        text);
  }
}
