package io.waybill.server.schedule;

import static java.time.temporal.TemporalAdjusters.dayOfWeekInMonth;
import static java.time.temporal.TemporalAdjusters.lastDayOfMonth;
import static java.time.temporal.TemporalAdjusters.lastInMonth;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Compares {@link CronExpression} with a reference that reads the wall clock at every minute. */
class CronReferenceTest {
  private static final Term ANY = new Term("*", _ -> true);

  record Term(String text, Predicate<LocalDateTime> matcher) {
    Term union(Term other) {
      return new Term(text + "," + other.text, matcher.or(other.matcher));
    }

    @Override
    public String toString() {
      return text;
    }
  }

  record Expression(Term minute, Term hour, Term day, Term month, Term weekday) {
    boolean matches(LocalDateTime time) {
      boolean hasWildcard = day.equals(ANY) || weekday.equals(ANY);
      return minute.matcher.test(time)
          && hour.matcher.test(time)
          && month.matcher.test(time)
          && (hasWildcard ? day.matcher.and(weekday.matcher) : day.matcher.or(weekday.matcher))
              .test(time);
    }

    @Override
    public String toString() {
      return "%s %s %s %s %s".formatted(minute, hour, day, month, weekday);
    }
  }

  @Property(seed = "1", tries = 800)
  void runsAroundAnOffsetTransitionMatchTheReference(
      @ForAll("generateDailyExpressions") Expression expression,
      @ForAll("generateZones") ZoneId zone,
      @ForAll @IntRange(min = 2010, max = 2030) int year,
      @ForAll @IntRange(min = 1, max = 12) int month,
      @ForAll @IntRange(min = -90_000, max = 7200) int offsetSeconds) {
    Instant origin = LocalDate.of(year, month, 1).atStartOfDay(zone).toInstant();
    ZoneOffsetTransition transition = zone.getRules().nextTransition(origin);
    Instant after =
        (transition == null ? origin : transition.getInstant()).plusSeconds(offsetSeconds);

    assertRunsMatch(expression, zone, after, Duration.ofDays(2));
  }

  @Property(seed = "2", tries = 100)
  void runsOverTwoMonthsMatchTheReference(
      @ForAll("generateCalendarExpressions") Expression expression,
      @ForAll("generateZones") ZoneId zone,
      @ForAll @IntRange(max = 1500) int dayOffset) {
    Instant after = Instant.parse("2027-01-01T11:22:33Z").plus(Duration.ofDays(dayOffset));

    assertRunsMatch(expression, zone, after, Duration.ofDays(62));
  }

  private static void assertRunsMatch(
      Expression expression, ZoneId zone, Instant after, Duration window) {
    Instant end = after.plus(window);
    CronExpression cron = CronExpression.parse(expression.toString(), zone.getId());

    assertThat(Stream.iterate(cron.getNextTime(after), end::isAfter, cron::getNextTime).toList())
        .isEqualTo(findReferenceRuns(expression, zone, after, end));
  }

  private static List<Instant> findReferenceRuns(
      Expression expression, ZoneId zone, Instant after, Instant end) {
    boolean matchesEveryHour =
        IntStream.range(0, 24)
            .allMatch(hour -> expression.hour.matcher.test(LocalDate.EPOCH.atTime(hour, 0)));
    var runs = new ArrayList<Instant>();
    // Starts early enough to have seen the first pass of a repeated hour.
    Instant now = Instant.ofEpochSecond((after.getEpochSecond() / 60 - 180) * 60);
    LocalDateTime latest = LocalDateTime.ofInstant(now, zone);
    for (; now.isBefore(end); now = now.plusSeconds(60)) {
      LocalDateTime clock = LocalDateTime.ofInstant(now, zone);
      boolean isDue = matchesEveryHour && expression.matches(clock);
      // Otherwise each local time is due once, when the clock first reaches or passes it.
      while (!matchesEveryHour && latest.isBefore(clock)) {
        latest = latest.plusMinutes(1);
        isDue |= expression.matches(latest);
      }
      if (isDue && now.isAfter(after)) {
        runs.add(now);
      }
    }
    return runs;
  }

  /** Includes transitions at midnight, of 30 minutes, of two hours and of a whole day. */
  @Provide
  Arbitrary<ZoneId> generateZones() {
    return Arbitraries.of(
            "UTC",
            "Europe/Berlin",
            "America/New_York",
            "America/Santiago",
            "America/Havana",
            "Australia/Lord_Howe",
            "Antarctica/Troll",
            "Pacific/Apia",
            "Asia/Kathmandu")
        .map(ZoneId::of);
  }

  @Provide
  Arbitrary<Expression> generateDailyExpressions() {
    return Combinators.combine(
            generateField(generateRanges(0, 59, LocalDateTime::getMinute)),
            generateField(generateRanges(0, 23, LocalDateTime::getHour)),
            generateField(generateWeekdayRanges()))
        .as((minute, hour, weekday) -> new Expression(minute, hour, ANY, ANY, weekday));
  }

  @Provide
  Arbitrary<Expression> generateCalendarExpressions() {
    Arbitrary<Term> lastDays =
        Arbitraries.integers()
            .between(0, 5)
            .map(offset ->
                new Term(
                    offset == 0 ? "L" : "L-" + offset,
                    time -> time.equals(time.with(lastDayOfMonth()).minusDays(offset))));
    Arbitrary<Term> weekdaysInMonth =
        Combinators.combine(Arbitraries.of(DayOfWeek.class), Arbitraries.integers().between(0, 4))
            .as((day, ordinal) ->
                ordinal == 0
                    ? new Term(
                        day.getValue() + "L", time -> time.equals(time.with(lastInMonth(day))))
                    : new Term(
                        day + "#" + ordinal,
                        time -> time.equals(time.with(dayOfWeekInMonth(ordinal, day)))));
    return Combinators.combine(
            generateField(generateRanges(0, 23, LocalDateTime::getHour)),
            generateField(
                Arbitraries.oneOf(generateRanges(1, 31, LocalDateTime::getDayOfMonth), lastDays)),
            generateField(generateRanges(1, 12, LocalDateTime::getMonthValue)),
            generateField(Arbitraries.oneOf(generateWeekdayRanges(), weekdaysInMonth)))
        .as((hour, day, month, weekday) ->
            new Expression(
                new Term("30", time -> time.getMinute() == 30), hour, day, month, weekday))
        // Excludes expressions such as 31 February, which are rejected.
        .filter(expression ->
            LocalDate.of(2028, 1, 1)
                .datesUntil(LocalDate.of(2029, 1, 1))
                .map(LocalDate::atStartOfDay)
                .anyMatch(expression.day.matcher.and(expression.month.matcher)));
  }

  private static Arbitrary<Term> generateField(Arbitrary<Term> terms) {
    return Arbitraries.oneOf(
        Arbitraries.just(ANY), terms, Combinators.combine(terms, terms).as(Term::union));
  }

  private static Arbitrary<Term> generateWeekdayRanges() {
    return generateRanges(0, 6, time -> time.getDayOfWeek().getValue() % 7);
  }

  private static Arbitrary<Term> generateRanges(
      int min, int max, ToIntFunction<LocalDateTime> getter) {
    Arbitrary<Integer> values = Arbitraries.of(IntStream.rangeClosed(min, max).boxed().toList());
    return Combinators.combine(values, values, Arbitraries.of(0, 1, 2, 3, 5))
        .as((start, end, step) -> {
          if (step == 0) {
            return new Term(start.toString(), time -> getter.applyAsInt(time) == start);
          }
          Set<Integer> members = new HashSet<>(Set.of(start));
          for (int value = start, index = 1; value != end; index++) {
            value = value == max ? min : value + 1;
            if (index % step == 0) {
              members.add(value);
            }
          }
          return new Term(
              start + "-" + end + (step == 1 ? "" : "/" + step),
              time -> members.contains(getter.applyAsInt(time)));
        });
  }
}
