package io.waybill.wire.event;

import io.waybill.Failure;
import io.waybill.JobId;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobRecord.LogLine;
import io.waybill.JobRecord.Progress;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.codec.EnumCodes;
import io.waybill.wire.event.LedgerEvent.Changed;
import io.waybill.wire.event.LedgerEvent.Details;
import io.waybill.wire.event.LedgerEvent.GroupChanged;
import io.waybill.wire.event.LedgerEvent.Submitted;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * The stored format of ledger events. Queued events and history rows survive an upgrade, so a
 * changed layout needs a new tag.
 */
public final class LedgerEventCodec {
  private static final int SUBMITTED_TAG = 1;
  private static final int CHANGED_TAG = 2;
  private static final int REPLACED_TAG = 3;
  private static final int GROUP_CHANGED_TAG = 9;

  private LedgerEventCodec() {}

  /**
   * Appends the event as a frame, which {@link Decoder#readBytes} returns for {@link #readEvent}.
   */
  public static Encoder appendEvent(Encoder out, LedgerEvent event) {
    return out.writeFrame(() -> {
      switch (event) {
        case Submitted submitted -> writeSubmitted(out.writeByte(SUBMITTED_TAG), submitted);
        case LedgerEvent.Replaced(Submitted send) ->
            writeSubmitted(out.writeByte(REPLACED_TAG), send);
        case Changed changed -> writeChanged(out, changed);
        case LedgerEvent.WorkflowEvent workflow -> WorkflowEventCodec.writeEvent(out, workflow);
        case GroupChanged group ->
            out.writeByte(GROUP_CHANGED_TAG)
                .writeLong(group.timestamp())
                .writeUuid(group.id().uuid())
                .writeString(group.submitter())
                .writeBoolean(group.sealed());
      }
      out.writeBody(event.body());
    });
  }

  private static void writeSubmitted(Encoder out, Submitted submitted) {
    JobMetadata job = submitted.metadata();
    out.writeLong(submitted.timestamp())
        .writeList(submitted.queues(), out::writeString)
        .writeUuid(job.id().uuid())
        .writeString(job.action())
        .writeString(job.submitter())
        .writeLong(job.dueAt());
    job.headers().writeTo(out);
  }

  private static void writeChanged(Encoder out, Changed changed) {
    out.writeByte(CHANGED_TAG)
        .writeLong(changed.timestamp())
        .writeUuid(changed.id().uuid())
        .writeString(changed.queue())
        .writeInt(changed.run())
        .writeByte(EnumCodes.toCode(changed.state()))
        .writeOptional(changed.attempt(), attempt -> write(out, attempt))
        .writeOptional(
            changed.details().equals(Details.NONE) ? null : changed.details(),
            details -> write(out, details));
  }

  public static LedgerEvent readEvent(byte[] frame) {
    var in = new Decoder(frame);
    int tag = in.readByte();
    return switch (tag) {
      case SUBMITTED_TAG -> readSubmitted(in);
      case REPLACED_TAG -> new LedgerEvent.Replaced(readSubmitted(in));
      case CHANGED_TAG ->
          new Changed(
              in.readLong(),
              new JobId(in.readUuid()),
              in.readString(),
              in.readInt(),
              EnumCodes.toJobState(in.readByte()),
              in.readOptional(() -> readAttempt(in)),
              in.readBoolean() ? readDetails(in) : Details.NONE,
              in.readBody());
      case WorkflowEventCodec.STEP_CHANGED_TAG,
          WorkflowEventCodec.SIGNALLED_TAG,
          WorkflowEventCodec.STEPS_DISCARDED_TAG ->
          WorkflowEventCodec.readEvent(tag, in);
      case GROUP_CHANGED_TAG -> readGroupChanged(in);
      default -> throw new IllegalArgumentException("Unknown ledger event tag " + tag);
    };
  }

  private static Submitted readSubmitted(Decoder in) {
    return new Submitted(
        in.readLong(),
        in.readList(in::readString),
        new JobMetadata(
            new JobId(in.readUuid()),
            in.readString(),
            in.readString(),
            JobMetadata.NEW,
            1,
            in.readLong(),
            Headers.readFrom(in)),
        in.readBody());
  }

  private static GroupChanged readGroupChanged(Decoder in) {
    return new GroupChanged(
        in.readLong(), new JobId(in.readUuid()), in.readString(), in.readBoolean());
  }

  public static void write(Encoder out, AttemptRecord attempt) {
    out.writeInt(attempt.run())
        .writeInt(attempt.number())
        .writeString(attempt.node())
        .writeLong(HybridClock.toMicros(attempt.startedAt()));
    out.writeOptional(attempt.duration(), duration -> out.writeLong(duration.toNanos()));
    out.writeOptional(
        attempt.error(),
        error ->
            out.writeString(error.type())
                .writeString(error.site())
                .writeString(error.message())
                .writeString(error.trace()));
  }

  public static AttemptRecord readAttempt(Decoder in) {
    return new AttemptRecord(
        in.readInt(),
        in.readInt(),
        in.readString(),
        readInstant(in),
        in.readOptional(() -> Duration.ofNanos(in.readLong())),
        in.readOptional(
            () -> new Failure(in.readString(), in.readString(), in.readString(), in.readString())));
  }

  public static void write(Encoder out, Details details) {
    out.writeLong(details.dueAt())
        .writeOptional(details.reason(), out::writeString)
        .writeBoolean(details.late())
        .writeBoolean(details.dismissed());
    out.writeOptional(
        details.progress(),
        progress -> out.writeByte(progress.percent()).writeString(progress.status()));
    out.writeList(
        details.log(),
        line -> out.writeLong(HybridClock.toMicros(line.at())).writeString(line.text()));
  }

  public static Details readDetails(Decoder in) {
    return new Details(
        in.readLong(),
        in.readOptional(in::readString),
        in.readBoolean(),
        in.readBoolean(),
        in.readOptional(() -> new Progress(in.readByte(), in.readString())),
        readLog(in));
  }

  private static List<LogLine> readLog(Decoder in) {
    return in.readList(() -> new LogLine(readInstant(in), in.readString()));
  }

  private static Instant readInstant(Decoder in) {
    return HybridClock.toInstant(in.readLong());
  }
}
