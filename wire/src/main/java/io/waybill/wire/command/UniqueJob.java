package io.waybill.wire.command;

import io.waybill.JobId;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.List;

/**
 * The job of a unique key, in response to {@link BrokerCommand.ResolveUniqueKeys}.
 *
 * @param queued false if the id is only reserved, by this send or by one that has not committed
 */
public record UniqueJob(JobId id, boolean queued) {
  public static byte[] encode(List<UniqueJob> jobs) {
    var out = new Encoder();
    return out.writeList(jobs, job -> out.writeUuid(job.id.uuid()).writeBoolean(job.queued))
        .toBytes();
  }

  public static List<UniqueJob> decode(byte[] bytes) {
    var in = new Decoder(bytes);
    return in.readList(() -> new UniqueJob(new JobId(in.readUuid()), in.readBoolean()));
  }
}
