package io.waybill.wire.command;

import io.waybill.JobId;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Why the scheduler has not started a job, in response to {@link BrokerCommand.DescribeWait}.
 *
 * @param dueAt in epoch milliseconds
 * @param keyHolder for {@link Reason#ORDER_KEY}, the job that holds the key
 * @param aheadCount the ready jobs that start before it, counted up to a limit
 */
public record WaitStatus(Reason reason, long dueAt, @Nullable JobId keyHolder, int aheadCount) {
  public enum Reason {
    /** The scheduler does not have the job. */
    NOT_QUEUED,
    /** A consumer has it. */
    DELIVERED,
    DUE_TIME,
    PAUSED,
    ORDER_KEY,
    KEY_CONCURRENCY,
    KEY_RATE,
    /** The concurrency of a pull queue. */
    CONCURRENCY,
    /** No worker has its action, and no client consumes the queue. */
    NO_CONSUMER,
    /** Clients consume the queue, and none of their selectors matches it. */
    NO_MATCHING_SELECTOR,
    RATE,
    /** Only a consumer's credit is missing. */
    READY
  }

  public static WaitStatus of(Reason reason) {
    return new WaitStatus(reason, 0, null, 0);
  }

  public byte[] encode() {
    var out = new Encoder();
    return out.writeString(reason.name())
        .writeLong(dueAt)
        .writeOptional(keyHolder, id -> out.writeUuid(id.uuid()))
        .writeInt(aheadCount)
        .toBytes();
  }

  public static WaitStatus decode(byte[] bytes) {
    var in = new Decoder(bytes);
    return new WaitStatus(
        Reason.valueOf(in.readString()),
        in.readLong(),
        in.readOptional(() -> new JobId(in.readUuid())),
        in.readInt());
  }
}
