package io.waybill.server.facade;

import io.waybill.JobQuery;
import io.waybill.Page;
import io.waybill.server.security.audit.AuditEntry;
import io.waybill.server.security.audit.AuditRepository;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Reads the audit trail, for administrators. */
@Stateless
@PermitAll
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class AuditTrailBean {
  @Inject AuditRepository auditRepository;
  @Resource SessionContext context;

  /**
   * Returns entries, newest first. Each filter matches a whole value, ignoring case; a blank filter
   * matches all values.
   */
  public Page<AuditEntry> searchEntries(
      String user, String action, String subject, @Nullable String cursor, int limit) {
    Caller.of(context).requireAdministrator();
    int pageSize = JobQuery.ALL.page(null, limit).limit();
    return auditRepository.searchEntries(user, action, subject, cursor, pageSize);
  }
}
