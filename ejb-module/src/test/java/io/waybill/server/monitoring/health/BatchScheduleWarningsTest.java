package io.waybill.server.monitoring.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.QueueSettings;
import io.waybill.engine.transition.QueueDefinition;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BatchScheduleWarningsTest {
  @Test
  void malformedScheduleIsReportedWithItsQueueAndError() {
    assertThat(findWarning("*/90 * * * *").orElseThrow())
        .contains("batchSchedule of queue invoices", "the step 90 is not from 1 to 60");
  }

  @Test
  void absentOrUsableScheduleIsNotReported() {
    assertThat(findWarning("")).isEmpty();
    assertThat(findWarning("0 2 * * *")).isEmpty();
    assertThat(findWarning("0 ? * * *")).isEmpty();
  }

  private static Optional<String> findWarning(String expression) {
    QueueSettings settings = QueueSettings.DEFAULTS.with(Map.of("batchSchedule", expression));
    return BatchScheduleWarnings.findWarning(new QueueDefinition("invoices", settings, null));
  }
}
