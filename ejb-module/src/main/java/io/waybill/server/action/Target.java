package io.waybill.server.action;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.wire.message.JobMetadata;

/** An external server configured by an administrator, to which jobs are delivered. */
interface Target {
  /**
   * Delivers the job and returns its result. A {@code WaybillException} means that the job itself
   * is invalid.
   */
  Body deliverJob(JobMetadata job, Body body, Attempt attempt) throws Exception;

  /** Closes any open connection. */
  default void disconnect() {}
}
