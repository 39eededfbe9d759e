package io.waybill.wire.command;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the health check needs to know of one queue's scheduler.
 *
 * @param startableActions actions with a job that needs only a free slot
 * @param startCount the deliveries since the broker started
 * @param error why the scheduler does not work, or null
 */
public record SchedulerStatus(
    List<String> startableActions, long startCount, @Nullable String error) {
  public static final SchedulerStatus IDLE = new SchedulerStatus(List.of(), 0, null);

  void writeTo(Encoder out) {
    out.writeList(startableActions, out::writeString)
        .writeLong(startCount)
        .writeOptional(error, out::writeString);
  }

  static SchedulerStatus readFrom(Decoder in) {
    return new SchedulerStatus(
        in.readList(in::readString), in.readLong(), in.readOptional(in::readString));
  }
}
