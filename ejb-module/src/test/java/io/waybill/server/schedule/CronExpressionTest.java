package io.waybill.server.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.WaybillException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronExpressionTest {
  @Test
  void timeInADstGapFiresOnceAtTheTransition() {
    assertThat(getNextRunsInBerlin("5 2 * * *", "2027-03-26T12:00", 3))
        .isEqualTo(parseUtcTimes("2027-03-27T01:05", "2027-03-28T01:00", "2027-03-29T00:05"));
  }

  @Test
  void timeInADstOverlapFiresOnce() {
    assertThat(getNextRunsInBerlin("5 2 * * *", "2027-10-30T12:00", 2))
        .isEqualTo(parseUtcTimes("2027-10-31T00:05", "2027-11-01T01:05"));
    assertThat(getNextRunsInBerlin("5 2 * * *", "2027-10-31T01:01", 1))
        .isEqualTo(parseUtcTimes("2027-11-01T01:05"));
  }

  @Test
  void hourlyExpressionKeepsItsIntervalAcrossBothDstTransitions() {
    assertThat(getNextRunsInBerlin("0 * * * *", "2027-10-30T23:30", 3))
        .isEqualTo(parseUtcTimes("2027-10-31T00:00", "2027-10-31T01:00", "2027-10-31T02:00"));
    assertThat(getNextRunsInBerlin("30 * * * *", "2027-03-28T00:00", 3))
        .isEqualTo(parseUtcTimes("2027-03-28T00:30", "2027-03-28T01:30", "2027-03-28T02:30"));
  }

  // 2027-01-01 is a Friday.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @Daily            | 2027-01-02 | 2027-01-03
          0   0 * * mon-fri | 2027-01-04 | 2027-01-05
          0 0 ? * 7         | 2027-01-03 | 2027-01-10
          0 0 * * 0         | 2027-01-03 | 2027-01-10
          0 0 * * SUN       | 2027-01-03 | 2027-01-10
          0 0 * * 6-7       | 2027-01-02 | 2027-01-03
          0 0 * * SAT-SUN   | 2027-01-02 | 2027-01-03
          0 0 * * SAT,SUN   | 2027-01-02 | 2027-01-03
          0 0 * * SUN-THU   | 2027-01-03 | 2027-01-04
          0 0 * * 0-6       | 2027-01-02 | 2027-01-03
          0 0 * * 1-7       | 2027-01-02 | 2027-01-03
          0 0 5 * MON       | 2027-01-04 | 2027-01-05
          0 0 0 L * *       | 2027-01-31 | 2027-02-28
          0 0 31 * *        | 2027-01-31 | 2027-03-31
          0 0 1 */3 *       | 2027-04-01 | 2027-07-01
          0 0 29 feb *      | 2028-02-29 | 2032-02-29
          0 0 15,L * *      | 2027-01-15 | 2027-01-31
          0 0 L-2,l * *     | 2027-01-29 | 2027-01-31
          0 0 LW * *        | 2027-01-29 | 2027-02-26
          0 0 1W may,aug *  | 2027-05-03 | 2027-08-02
          @midnight         | 2027-01-02 | 2027-01-03
          @annually         | 2028-01-01 | 2029-01-01
          0 0 * * Monday    | 2027-01-04 | 2027-01-11
          0 0 * * Tues, Wed | 2027-01-05 | 2027-01-06
          0 0 * * Mon – Fri | 2027-01-04 | 2027-01-05
          0 0 1 April *     | 2027-04-01 | 2028-04-01
          0 0 * * FRI-MON   | 2027-01-02 | 2027-01-03
          0 0 1 DEC-FEB *   | 2027-02-01 | 2027-12-01
          0 0 * * 1#1       | 2027-01-04 | 2027-02-01
          0 0 * 2 MON#5     | 2044-02-29 | 2072-02-29
          0 0 * * 5L        | 2027-01-29 | 2027-02-26
          0 0 0 ? * FRIL    | 2027-01-29 | 2027-02-26
          """)
  void commonCronSyntaxIsParsed(String expression, String first, String second) {
    assertThat(
            CronExpression.parse(expression, "")
                .getNextTimes(Instant.parse("2027-01-01T12:00:00.5Z"), 2))
        .isEqualTo(parseUtcTimes(first + "T00:00", second + "T00:00"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "daily",
        "* * * *",
        "60 * * * *",
        "*/0 * * * *",
        "0 0 30 2 *",
        "0 0 * * L",
        "0 0 5L * *",
        "0 0 * * 1#6",
        "0 0 1,,2 * *",
        "@reboot"
      })
  void invalidExpressionIsRejectedWithTheFieldName(String expression) {
    assertThatThrownBy(() -> CronExpression.parse(expression, "UTC"))
        .isInstanceOf(WaybillException.class)
        .hasMessageStartingWith("cron: \"" + expression);
  }

  @Test
  void hourRangeWrapsAroundMidnight() {
    assertThat(
            CronExpression.parse("0 22-2/2 * * *", "")
                .getNextTimes(Instant.parse("2027-01-01T12:00:00Z"), 4))
        .isEqualTo(
            parseUtcTimes(
                "2027-01-01T22:00", "2027-01-02T00:00", "2027-01-02T02:00", "2027-01-02T22:00"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0/15 * * * ? *      | AWS EventBridge
          0 12 ? * 2 *        | AWS EventBridge
          cron(0 12 * * ? *)  | AWS EventBridge
          0 0 12 * * ? 2027   | Quartz
          0 0 12 ? * 2        | Quartz
          0 0 12 ? * 6L       | Quartz
          H/15 * * * *        | Jenkins
          """)
  void otherDialectIsRejectedByName(String expression, String dialect) {
    assertThatThrownBy(() -> CronExpression.parse(expression, ""))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining(dialect + " dialect");
  }

  private static List<Instant> getNextRunsInBerlin(String expression, String after, int count) {
    return CronExpression.parse(expression, " europe/berlin ")
        .getNextTimes(parseUtcTimes(after).get(0), count);
  }

  private static List<Instant> parseUtcTimes(String... times) {
    return Stream.of(times).map(time -> Instant.parse(time + ":00Z")).toList();
  }
}
