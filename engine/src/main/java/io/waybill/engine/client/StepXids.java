package io.waybill.engine.client;

import io.waybill.JobId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.core.transaction.impl.XidImpl;

/**
 * The form in which the broker stores the Xid of a step's branch. It includes the job's id, so that
 * the broker's list of prepared branches shows which jobs have a step in doubt. It is in the
 * broker's journal, so the layout must not change.
 */
final class StepXids {
  // No transaction manager uses this format, so no other recovery scan resolves these branches.
  private static final int FORMAT_ID = 0x57_42_53_54;
  private static final int PREFIX_BYTES = 2 * Long.BYTES + Integer.BYTES;

  private StepXids() {}

  static Xid wrapXid(Xid xid, JobId id) {
    byte[] qualifier = xid.getBranchQualifier();
    ByteBuffer wrapped =
        ByteBuffer.allocate(PREFIX_BYTES + qualifier.length)
            .putLong(id.uuid().getMostSignificantBits())
            .putLong(id.uuid().getLeastSignificantBits())
            .putInt(xid.getFormatId())
            .put(qualifier);
    return new XidImpl(wrapped.array(), FORMAT_ID, xid.getGlobalTransactionId());
  }

  /** The inverse of {@link #wrapXid}. Returns any other Xid as it is. */
  static Xid unwrapXid(Xid xid) {
    if (xid.getFormatId() != FORMAT_ID) {
      return xid;
    }
    byte[] qualifier = xid.getBranchQualifier();
    return new XidImpl(
        Arrays.copyOfRange(qualifier, PREFIX_BYTES, qualifier.length),
        ByteBuffer.wrap(qualifier).getInt(2 * Long.BYTES),
        xid.getGlobalTransactionId());
  }

  static boolean isStepOfJob(Xid xid, JobId id) {
    ByteBuffer qualifier = ByteBuffer.wrap(xid.getBranchQualifier());
    return xid.getFormatId() == FORMAT_ID
        && id.uuid().equals(new UUID(qualifier.getLong(), qualifier.getLong()));
  }
}
