package io.waybill.server.security.audit;

import io.waybill.server.persistence.BatchSql;
import io.waybill.wire.event.AuditEvent;
import io.waybill.wire.message.HybridClock;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** A stored audit entry. Column names derive from the field names. */
@Entity
@Table(name = "audit_entry")
public class AuditRow {
  @Id UUID id = new UUID(0, 0);
  long moment;
  String caller = "";
  String action = "";
  String subject = "";
  String detail = "";
  String refusal = "";

  /** Sanitizes the text, since one entry that the database rejects would block all later ones. */
  static AuditRow of(AuditEvent event) {
    var row = new AuditRow();
    row.id = event.id();
    row.moment = event.timestamp();
    row.caller = BatchSql.sanitize(event.caller());
    row.action = event.action();
    row.subject = BatchSql.sanitize(event.subject());
    row.detail = BatchSql.sanitize(event.detail());
    row.refusal = BatchSql.sanitize(event.rejectionReason());
    return row;
  }

  AuditEntry toEntry() {
    return new AuditEntry(
        HybridClock.toInstant(moment),
        caller,
        action,
        subject,
        detail,
        refusal.isEmpty() ? null : refusal);
  }
}
