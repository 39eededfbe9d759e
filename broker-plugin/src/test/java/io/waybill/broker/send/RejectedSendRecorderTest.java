package io.waybill.broker.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.wire.command.SendDiagnostics.RejectedSends;
import io.waybill.wire.event.AuditEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class RejectedSendRecorderTest {
  private Instant now = Instant.parse("2027-01-01T00:00:00Z");
  private final RejectedSendRecorder recorder = new RejectedSendRecorder(() -> now);

  @Test
  void rejectionThatReachesItsClientIsNotRecorded() {
    var exception = new Exception("reason");
    recorder.addRejection("ann", "orders", exception);
    recorder.markReported(exception);

    assertThat(collectAfter(RejectedSendRecorder.RESPONSE_TIMEOUT)).isEmpty();
    assertThat(recorder.getTotalCount()).isZero();
  }

  @Test
  void repeatedRejectionsShareAnAuditEntryAndExpire() {
    recorder.addRejection("ann", "orders", new Exception("reason"));
    assertThat(collectAfter(RejectedSendRecorder.RESPONSE_TIMEOUT))
        .extracting(AuditEvent::detail)
        .containsExactly("count=1");
    for (int i = 0; i < 5000; i++) {
      recorder.addRejection("ann", "orders", new Exception("reason"));
    }
    assertThat(collectAfter(RejectedSendRecorder.RESPONSE_TIMEOUT)).isEmpty();
    assertThat(collectAfter(RejectedSendRecorder.AUDIT_INTERVAL))
        .extracting(AuditEvent::detail)
        .containsExactly("count=5000");
    assertThat(recorder.listRecentRejections())
        .containsExactly(new RejectedSends("ann", "orders", "reason", 5001));

    assertThat(collectAfter(RejectedSendRecorder.RETENTION)).isEmpty();
    assertThat(recorder.listRecentRejections()).isEmpty();
    assertThat(recorder.getTotalCount()).isEqualTo(5001);
  }

  @Test
  void distinctReasonsAreBoundedAndAllCounted() {
    for (int i = 0; i < 5000; i++) {
      recorder.addRejection("ann", "orders", new Exception("reason " + i));
    }
    assertThat(collectAfter(RejectedSendRecorder.RESPONSE_TIMEOUT))
        .hasSize(RejectedSendRecorder.MAX_GROUP_COUNT + 1);
    assertThat(recorder.getTotalCount()).isEqualTo(5000);
  }

  private List<AuditEvent> collectAfter(Duration elapsed) {
    now = now.plus(elapsed);
    return recorder.collectAuditEvents();
  }
}
