package io.waybill.server.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.WaybillException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/**
 * Property-based tests of cron expressions, against a reference implementation that tests every
 * minute.
 */
class CronExpressionPropertiesTest {
  private static final LocalDateTime START = LocalDateTime.parse("2027-01-01T00:00");

  record CronField(String text, IntPredicate matcher) {
    boolean isWildcard() {
      return text.equals("*");
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private static Arbitrary<CronField> createFieldArbitrary(int min, int max) {
    Arbitrary<Integer> values = Arbitraries.integers().between(min, max);
    return Combinators.combine(
            Arbitraries.integers().between(0, 5),
            values,
            values,
            Arbitraries.integers().between(2, 5))
        .as((form, first, second, step) -> {
          int low = Math.min(first, second);
          int high = Math.max(first, second);
          return switch (form) {
            case 0 -> new CronField("*", value -> true);
            case 1 -> new CronField("" + first, value -> value == first);
            case 2 ->
                new CronField(first + "," + second, value -> value == first || value == second);
            case 3 -> new CronField(low + "-" + high, value -> value >= low && value <= high);
            case 4 -> new CronField("*/" + step, value -> (value - min) % step == 0);
            default ->
                new CronField(
                    low + "-" + high + "/" + step,
                    value -> value >= low && value <= high && (value - low) % step == 0);
          };
        });
  }

  @Provide
  Arbitrary<List<CronField>> expressions() {
    return Combinators.combine(
            createFieldArbitrary(0, 59),
            createFieldArbitrary(0, 23),
            createFieldArbitrary(1, 28),
            createFieldArbitrary(1, 12),
            createFieldArbitrary(0, 7))
        .as(List::of);
  }

  @Provide
  Arbitrary<String> nearMisses() {
    return Arbitraries.of(
            "*", "?", "0", "1", "7", "31", "60", "-", "/", ",", "L", "W", "#", "SUN", "feb", "%s")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "1", tries = 500)
  void nextRunIsTheFirstMinuteThatMatchesTheFields(
      @ForAll("expressions") List<CronField> cronFields,
      @ForAll @IntRange(max = 600_000) int minute) {
    LocalDateTime after = START.plusMinutes(minute);
    LocalDateTime expected =
        Stream.iterate(after.toLocalDate().atStartOfDay(), day -> day.plusDays(1))
            .filter(day -> matchesDay(cronFields, day))
            .flatMap(day -> Stream.iterate(day, time -> time.plusMinutes(1)).limit(24 * 60))
            .filter(time ->
                time.isAfter(after)
                    && cronFields.get(0).matcher.test(time.getMinute())
                    && cronFields.get(1).matcher.test(time.getHour()))
            .findFirst()
            .orElseThrow();

    CronExpression cron =
        CronExpression.parse(
            String.join(" ", cronFields.stream().map(CronField::text).toList()), "");

    assertThat(cron.getNextTime(after.toInstant(ZoneOffset.UTC)))
        .isEqualTo(expected.toInstant(ZoneOffset.UTC));
  }

  @Property(seed = "2", tries = 1000)
  void anyFieldIsRejectedOrGivesIncreasingRunTimes(
      @ForAll("nearMisses") String field, @ForAll @IntRange(max = 4) int position) {
    String[] fields = {"0", "0", "*", "*", "*"};
    fields[position] = field;
    Instant after = START.toInstant(ZoneOffset.UTC);
    CronExpression cron;
    try {
      cron = CronExpression.parse(String.join(" ", fields), "Europe/Berlin");
    } catch (WaybillException rejection) {
      assertThat(rejection.field()).isEqualTo("cron");
      return;
    }
    assertThat(cron.getNextTimes(after, 4))
        .isSorted()
        .doesNotHaveDuplicates()
        .allMatch(after::isBefore);
  }

  /** If both the day of month and the weekday are restricted, either may match. */
  private static boolean matchesDay(List<CronField> cronFields, LocalDateTime day) {
    int weekday = day.getDayOfWeek().getValue();
    boolean byDate = cronFields.get(2).matcher.test(day.getDayOfMonth());
    boolean byWeekday =
        cronFields.get(4).matcher.test(weekday) || cronFields.get(4).matcher.test(weekday % 7);
    return cronFields.get(3).matcher.test(day.getMonthValue())
        && ((cronFields.get(2).isWildcard() || cronFields.get(4).isWildcard())
            ? byDate && byWeekday
            : byDate || byWeekday);
  }
}
