package io.waybill.wire.event;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.StepRecord;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.JobIdGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkflowEventCodecTest {
  private static final JobId ID = JobIdGenerator.nextId();

  @Test
  void eventsKeepTheirTagsAndComponents() {
    Instant time = Instant.parse("2030-01-01T00:00:00.000001Z");
    var step =
        new StepRecord(
            "charge",
            StepRecord.Kind.JOB,
            StepRecord.State.FAILED,
            2,
            time,
            Duration.ofNanos(7),
            time.plusSeconds(1),
            ID,
            null,
            "failed: declined",
            true);
    assertRoundTrip(4, new LedgerEvent.StepChanged(1, ID, step, Body.NONE));
    assertRoundTrip(5, new LedgerEvent.Signalled(2, ID, "shipped", "warehouse#2", Body.NONE));
    assertRoundTrip(6, new LedgerEvent.StepsDiscarded(3, ID, 1, List.of("a", "b"), List.of("a")));
  }

  private static void assertRoundTrip(int expectedTag, LedgerEvent event) {
    byte[] frame =
        new Decoder(LedgerEventCodec.appendEvent(new Encoder(), event).toBytes()).readBytes();
    assertThat((int) frame[0]).isEqualTo(expectedTag);
    assertThat(LedgerEventCodec.readEvent(frame)).isEqualTo(event);
  }
}
