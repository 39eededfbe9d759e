package io.waybill.wire.throttle;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.Set;

/** The ledger writer's demand that jobs for each of {@code queues} be {@code nanosPerJob} apart. */
public record SendIntervals(Set<String> queues, long nanosPerJob) {
  public static final SendIntervals NONE = new SendIntervals(Set.of(), 1);

  public Encoder encode() {
    var out = new Encoder();
    return out.writeList(queues, out::writeString).writeLong(nanosPerJob);
  }

  public static SendIntervals readFrom(Decoder in) {
    return new SendIntervals(Set.copyOf(in.readList(in::readString)), in.readLong());
  }
}
