package io.waybill.wire.event;

import io.waybill.JobId;
import io.waybill.StepRecord;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.codec.EnumCodes;
import io.waybill.wire.event.LedgerEvent.Signalled;
import io.waybill.wire.event.LedgerEvent.StepChanged;
import io.waybill.wire.event.LedgerEvent.StepsDiscarded;
import io.waybill.wire.event.LedgerEvent.WorkflowEvent;
import io.waybill.wire.message.HybridClock;
import java.time.Duration;

/** The stored format of the events of steps and signals, and of a step in the history. */
public final class WorkflowEventCodec {
  static final int STEP_CHANGED_TAG = 4;
  static final int SIGNALLED_TAG = 5;
  static final int STEPS_DISCARDED_TAG = 6;

  private WorkflowEventCodec() {}

  /** Writes all of the event but its body. */
  static void writeEvent(Encoder out, WorkflowEvent event) {
    switch (event) {
      case StepChanged changed ->
          writeStep(writeHeader(out, STEP_CHANGED_TAG, event), changed.step());
      case Signalled signal ->
          writeHeader(out, SIGNALLED_TAG, event)
              .writeString(signal.name())
              .writeString(signal.sender());
      case StepsDiscarded discarded ->
          writeHeader(out, STEPS_DISCARDED_TAG, event)
              .writeInt(discarded.run())
              .writeList(discarded.steps(), out::writeString)
              .writeList(discarded.signals(), out::writeString);
    }
  }

  private static Encoder writeHeader(Encoder out, int tag, WorkflowEvent event) {
    return out.writeByte(tag).writeLong(event.timestamp()).writeUuid(event.id().uuid());
  }

  /** Reads what follows {@code tag}. */
  static WorkflowEvent readEvent(int tag, Decoder in) {
    long timestamp = in.readLong();
    var id = new JobId(in.readUuid());
    return switch (tag) {
      case STEP_CHANGED_TAG -> new StepChanged(timestamp, id, readStep(in), in.readBody());
      case SIGNALLED_TAG ->
          new Signalled(timestamp, id, in.readString(), in.readString(), in.readBody());
      default ->
          new StepsDiscarded(
              timestamp,
              id,
              in.readInt(),
              in.readList(in::readString),
              in.readList(in::readString));
    };
  }

  /** Writes the step without its result. */
  public static Encoder writeStep(Encoder out, StepRecord step) {
    return out.writeString(step.name())
        .writeByte(EnumCodes.toKindCode(step.kind()))
        .writeByte(EnumCodes.toStateCode(step.state()))
        .writeInt(step.run())
        .writeLong(HybridClock.toMicros(step.startedAt()))
        .writeOptional(step.duration(), duration -> out.writeLong(duration.toNanos()))
        .writeOptional(step.dueAt(), dueAt -> out.writeLong(HybridClock.toMicros(dueAt)))
        .writeOptional(step.job(), job -> out.writeUuid(job.uuid()))
        .writeOptional(step.error(), out::writeString)
        .writeBoolean(step.caught());
  }

  public static StepRecord readStep(Decoder in) {
    return new StepRecord(
        in.readString(),
        EnumCodes.toStepKind(in.readByte()),
        EnumCodes.toStepState(in.readByte()),
        in.readInt(),
        HybridClock.toInstant(in.readLong()),
        in.readOptional(() -> Duration.ofNanos(in.readLong())),
        in.readOptional(() -> HybridClock.toInstant(in.readLong())),
        in.readOptional(() -> new JobId(in.readUuid())),
        null,
        in.readOptional(in::readString),
        in.readBoolean());
  }
}
