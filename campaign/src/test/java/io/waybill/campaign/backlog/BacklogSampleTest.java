package io.waybill.campaign.backlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BacklogSampleTest {
  @ParameterizedTest
  @CsvSource({
    "10, 10, 1, 29, ''",
    "9, 10, 1, 29, count",
    "10, 9, 1, 29, count",
    "10, 11, 1, 29, count",
    "10, 10, 2, 29, start within 50 ms",
    "10, 10, 1, 30, restart under 30 s"
  })
  void eachMissedTargetIsReported(
      long historyCount, long brokerCount, int slowStartCount, int restartSeconds, String miss) {
    var sample =
        new BacklogSample(
            Backlog.DELAYED,
            10,
            historyCount,
            brokerCount,
            IntStream.range(0, 100)
                .mapToObj(index -> Duration.ofMillis(index < slowStartCount ? 51 : 50).toNanos())
                .toList(),
            200,
            Duration.ofSeconds(restartSeconds));

    assertThat(String.join(",", sample.findMisses())).isEqualTo(miss);
    assertThat(sample.formatRow()).endsWith("| " + miss + " |");
  }
}
