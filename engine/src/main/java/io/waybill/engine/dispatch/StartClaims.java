package io.waybill.engine.dispatch;

import io.waybill.wire.message.JobMetadata;

/** Records in the database that a job that must not be repeated is starting. */
public interface StartClaims {
  /**
   * Returns false if the delivery with this sequence has started before. Throws while the database
   * is down.
   */
  boolean claimStart(JobMetadata job, long sequence);
}
