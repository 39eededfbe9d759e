package io.waybill.server.action;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;

/** Parses a Retry-After header: seconds, or any of the three date formats of RFC 9110. */
final class RetryAfter {
  private static final BigInteger MAX_SECONDS = BigInteger.valueOf(Duration.ofDays(1).toSeconds());

  private RetryAfter() {}

  /** Returns a delay from zero to one day; zero if {@code value} is malformed. */
  static Duration parseDelay(String value, Instant now) {
    String text = value.strip().replaceAll("\\s+", " ");
    if (text.matches("\\d+")) {
      return Duration.ofSeconds(new BigInteger(text).min(MAX_SECONDS).longValue());
    }
    for (DateTimeFormatter format : createDateFormats(now)) {
      try {
        Duration delay = Duration.between(now, format.parse(text, Instant::from));
        return Duration.ofMillis(Math.clamp(delay.toMillis(), 0, MAX_SECONDS.longValue() * 1000));
      } catch (DateTimeParseException otherFormat) {
        // The next format may match.
      }
    }
    return Duration.ZERO;
  }

  private static List<DateTimeFormatter> createDateFormats(Instant now) {
    // RFC 9110, section 5.6.7: a two-digit year is at most 50 years in the future.
    int minYear = now.atZone(ZoneOffset.UTC).getYear() - 49;
    DateTimeFormatterBuilder rfc850 =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[EEEE][EEE], dd-MMM-")
            .appendValueReduced(ChronoField.YEAR, 2, 4, minYear)
            .appendPattern(" HH:mm:ss 'GMT'");
    DateTimeFormatterBuilder asctime =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("EEE MMM d HH:mm:ss ")
            .appendValue(ChronoField.YEAR, 4);
    return List.of(
        DateTimeFormatter.RFC_1123_DATE_TIME,
        rfc850.toFormatter(Locale.US).withZone(ZoneOffset.UTC),
        asctime.toFormatter(Locale.US).withZone(ZoneOffset.UTC));
  }
}
