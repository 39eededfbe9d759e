package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Right;
import io.waybill.internal.JobErrors;
import io.waybill.server.history.store.BodyStore;
import io.waybill.server.history.store.JobRow;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;

/**
 * Reads the parts of a job that the caller's rights allow. A job that the caller may not see is
 * reported as not found.
 */
@ApplicationScoped
public class AuthorizedJobReader {
  @Inject FlushingJobReader flushingJobReader;
  @Inject BodyStore bodyStore;
  @Inject AuditLogger auditLogger;

  public Optional<JobRow> findJob(JobId id, Caller caller) {
    return flushingJobReader.findJob(id).filter(row -> row.isVisibleTo(caller));
  }

  public JobRow getJob(JobId id, Caller caller) {
    return findJob(id, caller).orElseThrow(() -> JobErrors.createNotFoundException(id));
  }

  /** Throws unless the caller may see the job's body, result, properties and error text. */
  public JobRow requireReadable(JobRow row, Caller caller) {
    if (!row.isReadableBy(caller)) {
      caller.requireRight(Right.VIEW_BODIES, row.getQueue());
    }
    return row;
  }

  public Body readBody(JobRow row, Caller caller) {
    auditLogger.recordView(
        caller, "view-body", requireReadable(row, caller).getJobId().toString(), row.getQueue());
    return bodyStore.readBody(row);
  }

  public Body readResult(JobRow row, Caller caller) {
    if (!requireReadable(row, caller).isOwnedBy(caller)) {
      auditLogger.recordView(caller, "view-result", row.getJobId().toString(), row.getQueue());
    }
    return bodyStore.readResult(row);
  }
}
