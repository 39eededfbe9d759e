package io.waybill.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.WaybillException;
import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "500ms|500",
        "10 S|10000",
        "1h 30m|5400000",
        "1 hour and 1 minute|3660000",
        "1,5 s|1500",
        "0.25s|250",
        "2 Days|172800000",
        "pt5s|5000",
        "1w|604800000",
        "2 Weeks|1209600000",
        "1 week, 1 day|691200000",
        "P2W|1209600000",
        "00:05:00|300000",
        "36:00:01.5|129601500",
        "1.02:00:00|93600000",
        "1 day, 2:00:00|93600000",
        "an hour|3600000",
        ".5s|500",
        "0.1ms|1",
        "0|0"
      })
  void parsesHumanReadableDurations(String input, long millis) {
    assertThat(Durations.parse(" " + input + "\r\n")).isEqualTo(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "10", "-5s", "1,500 ms", "5 fortnights", "1h30", "99999999999999d", "PT-1S"})
  void rejectsAmbiguousOrOutOfRangeInput(String input) {
    assertThatThrownBy(() -> Durations.parse(input))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining("duration");
  }

  @ParameterizedTest
  @CsvSource({
    "05:00, minutes and seconds",
    "1 month, no fixed length",
    "2y, no fixed length",
    "P1M, no fixed length",
    "00:61:00, not a duration"
  })
  void refusalStatesTheReason(String text, String reason) {
    assertThatThrownBy(() -> Durations.parse(text)).hasMessageContainingAll(text, reason);
  }

  @Property(seed = "1", tries = 300)
  void formattedDurationRoundTrips(@ForAll @LongRange(max = 315_360_000_000L) long millis) {
    assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
  }
}
