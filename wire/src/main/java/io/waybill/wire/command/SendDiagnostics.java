package io.waybill.wire.command;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.List;

/**
 * The broker's report on sends that did not become jobs although their client got no error.
 *
 * @param rejectedSendCount since the broker started
 * @param strayMessageCount in all stray queues, of which {@code strayQueues} may be a part
 */
public record SendDiagnostics(
    long rejectedSendCount,
    List<RejectedSends> recentRejections,
    long strayMessageCount,
    List<StrayQueue> strayQueues) {
  public static final int MAX_LIST_SIZE = 10;
  public static final SendDiagnostics EMPTY = new SendDiagnostics(0, List.of(), 0, List.of());

  /** The sends of one login to one address that were rejected for one reason. */
  public record RejectedSends(String login, String address, String reason, long count) {}

  /** An auto-created broker queue with messages that are neither jobs nor replies. */
  public record StrayQueue(String name, long messageCount) {}

  void writeTo(Encoder out) {
    out.writeLong(rejectedSendCount)
        .writeList(
            recentRejections,
            sends ->
                out.writeString(sends.login)
                    .writeString(sends.address)
                    .writeString(sends.reason)
                    .writeLong(sends.count))
        .writeLong(strayMessageCount)
        .writeList(strayQueues, queue -> out.writeString(queue.name).writeLong(queue.messageCount));
  }

  static SendDiagnostics readFrom(Decoder in) {
    return new SendDiagnostics(
        in.readLong(),
        in.readList(() ->
            new RejectedSends(in.readString(), in.readString(), in.readString(), in.readLong())),
        in.readLong(),
        in.readList(() -> new StrayQueue(in.readString(), in.readLong())));
  }
}
