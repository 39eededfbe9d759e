package io.waybill.server.schedule;

import java.time.LocalDate;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the day and weekday fields, whose terms can depend on the month. */
final class CronDays {
  private static final Pattern LAST_DAY = Pattern.compile("L(?:-(\\d{1,2}))?");
  private static final Pattern NEAREST_WORKDAY = Pattern.compile("(\\d+)W");
  private static final Pattern LAST_WEEKDAY = Pattern.compile("(\\w+)L");
  private static final Pattern NTH_WEEKDAY = Pattern.compile("(\\w+)#(\\d+)");
  private static final Pattern UNRESTRICTED = Pattern.compile("\\*(/1)?");

  private CronDays() {}

  /** If both fields are restricted, a date matches if either one does, as in POSIX cron. */
  static Predicate<LocalDate> parseFields(String dayList, String weekdayList) {
    Predicate<LocalDate> days = parseList(dayList, CronDays::parseDayTerm);
    Predicate<LocalDate> weekdays = parseList(weekdayList, CronDays::parseWeekdayTerm);
    return UNRESTRICTED.matcher(dayList).matches() || UNRESTRICTED.matcher(weekdayList).matches()
        ? days.and(weekdays)
        : days.or(weekdays);
  }

  private static Predicate<LocalDate> parseList(
      String list, Function<String, Predicate<LocalDate>> termParser) {
    return Stream.of(list.split(",", -1)).map(termParser).reduce(_ -> false, Predicate::or);
  }

  private static Predicate<LocalDate> parseDayTerm(String term) {
    Matcher last = LAST_DAY.matcher(term);
    Matcher workday = NEAREST_WORKDAY.matcher(term);
    if (last.matches()) {
      int offset = last.group(1) == null ? 0 : Integer.parseInt(last.group(1));
      return date -> date.getDayOfMonth() == date.lengthOfMonth() - offset;
    } else if (term.equals("LW")) {
      return date -> isNearestWorkday(date, date.lengthOfMonth());
    } else if (workday.matches()) {
      int day = CronField.DAY.parseValue(workday.group(1));
      return date -> day <= date.lengthOfMonth() && isNearestWorkday(date, day);
    }
    BitSet days = CronField.DAY.parseList(term);
    return date -> days.get(date.getDayOfMonth());
  }

  // The nearest day from Monday to Friday in the same month.
  private static boolean isNearestWorkday(LocalDate date, int day) {
    int shift =
        switch (date.withDayOfMonth(day).getDayOfWeek()) {
          case SATURDAY -> day == 1 ? 2 : -1;
          case SUNDAY -> day == date.lengthOfMonth() ? -2 : 1;
          default -> 0;
        };
    return date.getDayOfMonth() == day + shift;
  }

  private static Predicate<LocalDate> parseWeekdayTerm(String term) {
    Matcher last = LAST_WEEKDAY.matcher(term);
    Matcher nth = NTH_WEEKDAY.matcher(term);
    if (last.matches()) {
      return parseWeekdays(last.group(1))
          .and(date -> date.getDayOfMonth() + 7 > date.lengthOfMonth());
    } else if (!nth.matches()) {
      return parseWeekdays(term);
    } else if (!nth.group(2).matches("[1-5]")) {
      throw CronField.WEEKDAY.createError("#%s is not from #1 to #5".formatted(nth.group(2)));
    }
    int ordinal = Integer.parseInt(nth.group(2));
    return parseWeekdays(nth.group(1))
        .and(date -> Math.ceilDiv(date.getDayOfMonth(), 7) == ordinal);
  }

  private static Predicate<LocalDate> parseWeekdays(String term) {
    BitSet weekdays = CronField.WEEKDAY.parseList(term);
    return date -> weekdays.get(date.getDayOfWeek().getValue() % 7);
  }
}
