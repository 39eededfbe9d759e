package io.waybill.internal;

import io.waybill.JobId;
import io.waybill.WaybillException;

/** The errors that the server and the test kit report alike. */
public final class JobErrors {
  private JobErrors() {}

  /** For a job that does not exist, or that the caller may not see. */
  public static WaybillException createNotFoundException(JobId id) {
    return WaybillException.notFound("There is no job %s", id);
  }
}
