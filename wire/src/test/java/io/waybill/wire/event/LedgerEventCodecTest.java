package io.waybill.wire.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Body;
import io.waybill.Failure;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobRecord.Progress;
import io.waybill.JobState;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.event.LedgerEvent.Submitted;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LedgerEventCodecTest {
  private static byte[] encodeFrame(LedgerEvent event) {
    return new Decoder(LedgerEventCodec.appendEvent(new Encoder(), event).toBytes()).readBytes();
  }

  private static Submitted createSubmitted(String text, long number, byte[] body) {
    var headers =
        new Headers(7, number, null, Map.of("text", text, "long", number, "int", (int) number));
    return new Submitted(
        number,
        List.of("a", "b@c"),
        new JobMetadata(JobIdGenerator.nextId(), text, "erp", JobMetadata.NEW, 1, number, headers),
        Body.of(body));
  }

  @Property(seed = "1", tries = 200)
  void submittedEventRoundTripsWithItsTypesAndBytes(
      @ForAll String text, @ForAll long number, @ForAll byte[] body) {
    Submitted sent = createSubmitted(text, number, body);
    LedgerEvent decoded = LedgerEventCodec.readEvent(encodeFrame(sent));
    assertThat(decoded.withBody(Body.NONE)).isEqualTo(sent.withBody(Body.NONE));
    assertThat(decoded.body().bytes()).isEqualTo(body);
  }

  @Property(seed = "2", tries = 200)
  void changedEventRoundTrips(@ForAll JobState state, @ForAll String text, @ForAll int number) {
    var attempt =
        new AttemptRecord(
            1,
            number,
            text,
            Instant.ofEpochMilli(number),
            Duration.ofNanos(number),
            new Failure(text, "site", text, "trace"));
    Details details =
        Details.NONE
            .withProgressAndLog(new Progress(40, text), List.of())
            .withDueAt(number)
            .withReason(text)
            .asLate()
            .withLogLine(text);
    var change =
        new Changed(number, JobIdGenerator.nextId(), text, 1, state, attempt, details, Body.NONE);
    assertThat(LedgerEventCodec.readEvent(encodeFrame(change))).isEqualTo(change);
  }

  @Property(seed = "3", tries = 100)
  void truncatedEventFailsToDecode(@ForAll @IntRange(min = 1, max = 150) int missingByteCount) {
    byte[] encoded = encodeFrame(createSubmitted("text", 5, new byte[100]));
    assertThatThrownBy(() ->
            LedgerEventCodec.readEvent(Arrays.copyOf(encoded, encoded.length - missingByteCount)))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
