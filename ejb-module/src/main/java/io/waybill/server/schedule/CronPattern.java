package io.waybill.server.schedule;

import io.waybill.WaybillException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The local date-times that the six fields of a cron expression match. */
record CronPattern(
    BitSet seconds, BitSet minutes, BitSet hours, BitSet months, Predicate<LocalDate> days) {
  // The rarest date, such as a fifth Monday in February, recurs within 40 years.
  private static final int MAX_SEARCH_YEARS = 41;

  /** Parses the upper-case fields second, minute, hour, day, month and weekday. */
  static CronPattern parse(List<String> fields) {
    return new CronPattern(
        CronField.SECOND.parseList(fields.get(0)),
        CronField.MINUTE.parseList(fields.get(1)),
        CronField.HOUR.parseList(fields.get(2)),
        CronField.MONTH.parseList(fields.get(4)),
        CronDays.parseFields(fields.get(3), fields.get(5)));
  }

  boolean matchesEveryHour() {
    return hours.cardinality() == 24;
  }

  /** Returns the first match that is later than {@code after}, which is a whole second. */
  LocalDateTime findNext(LocalDateTime after) {
    LocalDateTime start = after.plusSeconds(1);
    LocalDate firstDate = start.toLocalDate();
    for (LocalDate date = firstDate;
        date.getYear() - firstDate.getYear() <= MAX_SEARCH_YEARS;
        date = date.plusDays(1)) {
      if (months.get(date.getMonthValue()) && days.test(date)) {
        Optional<LocalTime> time =
            findTime(date.equals(firstDate) ? start.toLocalTime() : LocalTime.MIDNIGHT);
        if (time.isPresent()) {
          return date.atTime(time.get());
        }
      }
    }
    throw WaybillException.invalid("no date matches it");
  }

  private Optional<LocalTime> findTime(LocalTime earliest) {
    int minuteCount = 24 * 60;
    int firstMinute = earliest.toSecondOfDay() / 60;
    for (int minute = firstMinute; minute < minuteCount; minute++) {
      int second = seconds.nextSetBit(minute == firstMinute ? earliest.getSecond() : 0);
      if (hours.get(minute / 60) && minutes.get(minute % 60) && second >= 0) {
        return Optional.of(LocalTime.of(minute / 60, minute % 60, second));
      }
    }
    return Optional.empty();
  }
}
