package io.waybill.web.http;

import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Strings;
import io.waybill.internal.text.Zones;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Times as people and programs write them: {@code 2027-03-28 2:05 PM}, RFC 3339, RFC 1123, {@code
 * 2h ago}, {@code in 5m}.
 */
public final class InstantParser {
  private static final int MAX_LENGTH = 200;

  private static final Pattern ABSOLUTE_TIME =
      Pattern.compile(
          "(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)"
              + "(?:(?:t|,? +(?:at )?)(?<hour>\\d\\d?)(?=:| ?[ap]\\.?m)"
              + "(?<rest>:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)?"
              + "(?: ?(?<meridiem>[ap])\\.?m\\b\\.?)?(?<zone>.*))?");

  private static final Pattern RELATIVE_DAY = Pattern.compile("(yesterday|today|tomorrow)(.*)");
  private static final Pattern WEEKDAY =
      Pattern.compile("(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? (.*)");
  private static final Pattern ORDINAL_SUFFIX = Pattern.compile("(?<=\\d)(?:st|nd|rd|th)\\b");

  // 20270328T140500Z
  private static final Pattern ISO_BASIC =
      Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)t(\\d\\d)(\\d\\d)(\\d\\d)");

  // Mar 28 14:05:00 UTC 2027, as date(1) and java.util.Date print it after the weekday.
  private static final Pattern ASCTIME =
      Pattern.compile("^([a-z]{3} \\d\\d?) (\\d\\d?:.*) (\\d{4})$");

  private InstantParser() {}

  /** A clock in the named zone, or in UTC. */
  public static Clock createClock(@Nullable String zone) {
    return Clock.system(
        ParameterParser.parseOptional("zone", zone, Zones::parse).orElse(ZoneOffset.UTC));
  }

  /** Parses a time. A time without an offset is in the clock's zone. */
  public static Instant parse(String input, Clock clock) {
    if (input.length() > MAX_LENGTH) {
      throw WaybillException.invalid("A time has at most %d characters", MAX_LENGTH);
    }
    String text = Strings.normalizeSpaces(input).toLowerCase(Locale.ROOT).replaceAll(" +", " ");
    if (text.endsWith("ago")) {
      return clock.instant().minus(Durations.parse(text.substring(0, text.length() - 3)));
    } else if (text.startsWith("in ")) {
      return clock.instant().plus(Durations.parse(text.substring(3)));
    }
    return text.equals("now") ? clock.instant() : parseAbsolute(text, input, clock);
  }

  private static Instant parseAbsolute(String text, String input, Clock clock) {
    Matcher weekday = WEEKDAY.matcher(text);
    boolean hasWeekday = weekday.matches();
    Matcher matcher =
        ABSOLUTE_TIME.matcher(normalizeDate(hasWeekday ? weekday.group(2) : text, input, clock));
    if (!matcher.matches()) {
      throw WaybillException.invalid(
          "\"%s\" is not a time; write it year first, like 2027-03-28 14:05 or 2027-03-28T14:05:00Z, or like \"2h ago\" or \"in 10m\"",
          input);
    }
    try {
      var date =
          LocalDate.of(
              getIntGroup(matcher, "year"),
              getIntGroup(matcher, "month"),
              getIntGroup(matcher, "day"));
      String dayName = date.getDayOfWeek().name().toLowerCase(Locale.ROOT);
      if (hasWeekday && !dayName.startsWith(weekday.group(1))) {
        throw new DateTimeException("%s is a %s".formatted(date, dayName));
      }
      return matcher.group("hour") == null
          ? date.atStartOfDay(clock.getZone()).toInstant()
          : ZoneSuffix.parse(Objects.requireNonNull(matcher.group("zone")))
              .resolveInstant(date.atTime(parseTimeOfDay(matcher)), clock.getZone());
    } catch (DateTimeException e) {
      throw WaybillException.invalid("\"%s\" is not a time: %s", input, e.getMessage());
    }
  }

  /** Rewrites the date at the start of the text as year-month-day. */
  private static String normalizeDate(String text, String input, Clock clock) {
    Matcher relative = RELATIVE_DAY.matcher(text);
    if (relative.matches()) {
      int dayOffset = List.of("yesterday", "today", "tomorrow").indexOf(relative.group(1)) - 1;
      return LocalDate.now(clock).plusDays(dayOffset) + relative.group(2);
    }
    String date = ORDINAL_SUFFIX.matcher(text).replaceFirst("");
    date = ISO_BASIC.matcher(date).replaceFirst("$1-$2-$3t$4:$5:$6");
    return DateOrderNormalizer.toYearFirst(ASCTIME.matcher(date).replaceFirst("$1 $3 $2"), input);
  }

  private static LocalTime parseTimeOfDay(Matcher matcher) {
    int hour = getIntGroup(matcher, "hour");
    String meridiem = matcher.group("meridiem");
    if (meridiem != null) {
      if (hour < 1 || hour > 12) {
        throw new DateTimeException("with AM or PM the hour is 1 to 12, not " + hour);
      }
      hour = hour % 12 + (meridiem.equals("p") ? 12 : 0);
    }
    String rest = Objects.requireNonNullElse(matcher.group("rest"), ":00").replace(',', '.');
    return LocalTime.parse(String.format(Locale.ROOT, "%02d%s", hour, rest));
  }

  private static int getIntGroup(Matcher matcher, String group) {
    return Integer.parseInt(Objects.requireNonNull(matcher.group(group)));
  }
}
