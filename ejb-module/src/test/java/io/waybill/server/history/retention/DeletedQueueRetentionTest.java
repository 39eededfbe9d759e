package io.waybill.server.history.retention;

import static io.waybill.server.history.retention.DeletedQueueRetention.deriveSettings;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeletedQueueRetentionTest {
  @ParameterizedTest
  @CsvSource({
    "forever, 30d, 29, forever",
    "forever, 30d, 30, 30d",
    "400d, 30d, 30, 400d",
    "forever, forever, 3000, forever"
  })
  void deletionCountsAsTheDismissalOfFailuresThatHaveNoRetention(
      String keepFailed, String keepDismissed, int daysSinceDeletion, String expected) {
    QueueSettings settings =
        QueueSettings.DEFAULTS.with(
            Map.of("keepFailed", keepFailed, "keepDismissed", keepDismissed));
    assertThat(deriveSettings(settings, ofDays(daysSinceDeletion)).orElseThrow().asText())
        .containsEntry("keepFailed", expected);
  }

  @Test
  void historyWithUnknownSettingsFollowsTheDefaultsAfterTheGracePeriod() {
    assertThat(deriveSettings(null, ofDays(29))).isEmpty();
    assertThat(deriveSettings(null, ofDays(30)).orElseThrow().duration(Setting.KEEP_FAILED))
        .isEqualTo(ofDays(30));
  }
}
