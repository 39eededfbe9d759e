package io.waybill.server.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.server.security.caller.Caller;
import io.waybill.server.settings.SettingsMap;
import io.waybill.wire.message.JobIdGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  private static final Instant START = Instant.parse("2027-01-01T00:30:00Z");

  @ParameterizedTest
  @ValueSource(strings = {"2027-03-27T12:00:00Z", "2027-10-30T12:00:00Z"})
  void dailyScheduleFiresOnceOnADstDayAtItsPreviewedTime(Instant noonBefore) {
    Schedule schedule = createSchedule("5 2 * * *", "skip", noonBefore);
    Instant previewed = schedule.toRecord(Caller.WAYBILL).nextRuns().get(0);

    List<Instant> fired = new ArrayList<>();
    for (int minute = 0; minute < 24 * 60; minute++) {
      Instant now = noonBefore.plus(Duration.ofMinutes(minute));
      schedule = schedule.planDueRun(now, job -> false);
      if (schedule.unsentRun() != null) {
        fired.add(now);
        schedule = schedule.withSentJob(JobIdGenerator.nextId());
      }
    }

    assertThat(fired).containsExactly(previewed);
  }

  @Test
  void missedRunsAreCoalescedIntoOne() {
    Schedule late =
        createSchedule("@hourly", "once", START).planDueRun(parseTime("05:30:00"), job -> false);

    assertThat(late.unsentRun()).isEqualTo(parseTime("01:00:00"));
    assertThat(late.nextRun()).isEqualTo(parseTime("06:00:00"));
  }

  @Test
  void missedRunWithinTheGracePeriodIsNotSkipped() {
    Schedule late =
        createSchedule("@hourly", "skip", START).planDueRun(parseTime("05:00:30"), job -> false);

    assertThat(late.unsentRun()).isNull();
    assertThat(late.skipReason()).contains("01:00:00", "missed");
    assertThat(late.planDueRun(parseTime("05:00:30"), job -> false).unsentRun())
        .isEqualTo(parseTime("05:00:00"));
  }

  @Test
  void runsDueDuringAPauseAreSkipped() {
    Schedule resumed =
        createSchedule("@hourly", "once", START).asPaused().asResumed(parseTime("05:30:00"));

    assertThat(resumed.nextRun()).isEqualTo(parseTime("06:00:00"));
  }

  private static Schedule createSchedule(String cron, String missed, Instant now) {
    var settings =
        new SettingsMap(
            Map.of("cron", cron, "zone", "Europe/Berlin", "queue", "reports", "missed", missed));
    return Schedule.create("report", ScheduleDefinition.of("report", settings), now);
  }

  private static Instant parseTime(String time) {
    return Instant.parse("2027-01-01T" + time + "Z");
  }
}
