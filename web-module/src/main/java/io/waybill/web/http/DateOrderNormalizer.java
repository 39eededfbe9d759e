package io.waybill.web.http;

import io.waybill.WaybillException;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Normalizes dates that end with the year: {@code 28.03.2027}, {@code 3/28/2027}, {@code 28 mar
 * 2027}.
 */
final class DateOrderNormalizer {
  private static final Pattern DATE =
      Pattern.compile("(\\d\\d?|[a-z]{3,9})[-/. ]+(\\d\\d?|[a-z]{3,9})[-/., ]+(\\d{4})(.*)");

  // The locales that write a numeric date with dots and the year last put the day first.
  private static final Pattern DOTTED = Pattern.compile("\\d\\d?\\. ?\\d\\d?\\..*");

  private DateOrderNormalizer() {}

  /**
   * Returns the lower-case {@code text} with its date in year-month-day order, or unchanged if it
   * does not start with such a date.
   */
  static String toYearFirst(String text, String input) {
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      return text;
    }
    String first = date.group(1);
    String second = date.group(2);
    boolean dayFirst =
        !isMonth(first)
            || isAlphabetic(second)
            || (DOTTED.matcher(text).matches() && isMonth(second));
    if (!dayFirst
        && !isAlphabetic(first)
        && isMonth(second)
        && parseMonth(first) != parseMonth(second)) {
      throw WaybillException.invalid(
          "\"%s\" could have the day or the month first; write it year first, like 2027-03-28",
          input);
    }
    return date.group(3)
        + "-"
        + parseMonth(dayFirst ? second : first)
        + "-"
        + (dayFirst ? first : second)
        + date.group(4);
  }

  private static boolean isAlphabetic(String part) {
    return Character.isLetter(part.charAt(0));
  }

  private static boolean isMonth(String part) {
    return parseMonth(part) <= Month.DECEMBER.getValue();
  }

  /** Returns 0 for a name that matches no month. */
  private static int parseMonth(String part) {
    return isAlphabetic(part)
        ? Stream.of(Month.values())
            .filter(month -> month.name().startsWith(part.toUpperCase(Locale.ROOT)))
            .mapToInt(Month::getValue)
            .findFirst()
            .orElse(0)
        : Integer.parseInt(part);
  }
}
