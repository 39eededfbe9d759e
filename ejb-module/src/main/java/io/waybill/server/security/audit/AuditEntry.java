package io.waybill.server.security.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the audit trail.
 *
 * @param user the user name, or the calling application
 * @param subject the name or id of the affected resource
 * @param refusal why the action was rejected; null if it was performed
 */
public record AuditEntry(
    Instant at,
    String user,
    String action,
    String subject,
    String detail,
    @Nullable String refusal) {}
