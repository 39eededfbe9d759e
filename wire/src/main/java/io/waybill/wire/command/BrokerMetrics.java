package io.waybill.wire.command;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The broker's metrics, in response to {@link BrokerCommand.Report}.
 *
 * @param memoryBytes the heap used by its messages
 * @param queues the Waybill queues that contain messages; a job queue is listed by its Waybill name
 */
public record BrokerMetrics(
    DiskStatus disk,
    long memoryBytes,
    QueueLoad ledger,
    List<QueueLoad> queues,
    SendDiagnostics sends,
    QueueLoad ledgerBacklog) {
  /**
   * The broker disk with the least space above its reserve.
   *
   * @param rejectionReason why sends are rejected, or null if they are accepted
   */
  public record DiskStatus(long freeBytes, long reserveBytes, @Nullable String rejectionReason) {}

  /**
   * One queue's message counts.
   *
   * @param deliveringCount the messages that consumers hold
   * @param acknowledgedCount since the broker started
   */
  public record QueueLoad(
      String queue,
      long messageCount,
      long deliveringCount,
      long acknowledgedCount,
      SchedulerStatus scheduler) {
    private void writeTo(Encoder out) {
      out.writeString(queue)
          .writeLong(messageCount)
          .writeLong(deliveringCount)
          .writeLong(acknowledgedCount);
      scheduler.writeTo(out);
    }

    private static QueueLoad readFrom(Decoder in) {
      return new QueueLoad(
          in.readString(),
          in.readLong(),
          in.readLong(),
          in.readLong(),
          SchedulerStatus.readFrom(in));
    }
  }

  public byte[] encode() {
    var out = new Encoder();
    out.writeLong(disk.freeBytes)
        .writeLong(disk.reserveBytes)
        .writeOptional(disk.rejectionReason, out::writeString);
    ledger.writeTo(out.writeLong(memoryBytes));
    sends.writeTo(out.writeList(queues, load -> load.writeTo(out)));
    ledgerBacklog.writeTo(out);
    return out.toBytes();
  }

  public static BrokerMetrics decode(byte[] bytes) {
    var in = new Decoder(bytes);
    return new BrokerMetrics(
        new DiskStatus(in.readLong(), in.readLong(), in.readOptional(in::readString)),
        in.readLong(),
        QueueLoad.readFrom(in),
        in.readList(() -> QueueLoad.readFrom(in)),
        SendDiagnostics.readFrom(in),
        QueueLoad.readFrom(in));
  }
}
