package io.waybill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class PullConcurrencyTest {
  private static final QueueSettings PULL = QueueSettings.DEFAULTS.with(Map.of("pull", "on"));

  @Test
  void defaultConcurrencyFollowsPull() {
    assertConcurrency(PULL, Map.of(), 0);
    assertConcurrency(PULL, Map.of("pull", "off"), 8);
    assertConcurrency(PULL, Map.of("pull", "off", "concurrency", "0"), 8);
    assertConcurrency(PULL.with(Map.of("concurrency", "3")), Map.of("concurrency", " "), 0);
  }

  @Test
  void explicitConcurrencyIsKept() {
    assertConcurrency(QueueSettings.DEFAULTS, Map.of("pull", "on", "Concurrency", "8"), 8);
    assertConcurrency(
        QueueSettings.DEFAULTS.with(Map.of("concurrency", "3")), Map.of("pull", "on"), 3);
    assertConcurrency(PULL.with(Map.of("concurrency", "3")), Map.of("pull", "off"), 3);
    assertConcurrency(PULL.with(Map.of("concurrency", "8")), Map.of("lease", "5s"), 8);
  }

  @Test
  void storedSettingsLoadUnchanged() {
    assertConcurrency(QueueSettings.DEFAULTS, PULL.asText(), 0);
    assertConcurrency(QueueSettings.DEFAULTS, PULL.with(Map.of("concurrency", "8")).asText(), 8);
  }

  @Test
  void zeroIsRejectedWithoutPull() {
    assertThatThrownBy(() -> QueueSettings.DEFAULTS.with(Map.of("concurrency", "0")))
        .hasMessageContaining("concurrency: 0 (no limit) is valid only on a pull queue");
  }

  private static void assertConcurrency(
      QueueSettings settings, Map<String, String> changes, int expected) {
    assertThat(settings.with(changes).number(Setting.CONCURRENCY)).isEqualTo(expected);
  }
}
