package io.waybill.server.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows of format version 1 whose expressions are rejected as new input. */
class ScheduleRowTest {
  private static final Instant NOW = Instant.parse("2027-01-01T12:00:00Z");

  @ParameterizedTest
  @CsvSource({"0/15 * * * ? *, 2027-01-01T12:00:15Z", "0 0 9 ? * 2, 2027-01-05T09:00:00Z"})
  void expressionInAnotherDialectKeepsItsRuns(String cron, Instant expectedRun) {
    Schedule schedule = loadSchedule(cron);

    assertThat(schedule.nextRun()).isEqualTo(NOW);
    assertThat(schedule.definition().cron().getNextTime(NOW)).isEqualTo(expectedRun);
  }

  @Test
  void malformedExpressionLoadsAsPausedWithItsError() {
    Schedule schedule = loadSchedule("0 9|10 * * *");

    assertThat(schedule.nextRun()).isNull();
    assertThat(schedule.skipReason()).contains("in the hour field, \"9|10\"");
    assertThatThrownBy(() -> schedule.asResumed(NOW)).hasMessageContaining("9|10");
  }

  private static Schedule loadSchedule(String cron) {
    var row = new ScheduleRow();
    row.name = "report";
    row.settings = "{\"cron\":\"%s\",\"queue\":\"reports\"}".formatted(cron);
    row.nextRun = NOW.getEpochSecond();
    return row.toSchedule();
  }
}
