package io.waybill.server.security.audit;

import io.waybill.Page;
import io.waybill.internal.text.Names;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Cursors;
import io.waybill.server.persistence.Database;
import io.waybill.wire.event.AuditEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes the audit table. */
@ApplicationScoped
public class AuditRepository {
  private static final String SEARCH_QUERY =
      """
      select e from AuditRow e where e.moment < :before
        and (:caller = '' or lower(e.caller) = :caller)
        and (:action = '' or e.action = :action)
        and (:subject = '' or lower(e.subject) = :subject)
      order by e.moment desc
      """;

  @Inject Database database;

  void upsertEntries(List<AuditEvent> events) {
    database.runInTransaction(
        session -> events.forEach(event -> session.upsert(AuditRow.of(event))));
  }

  /** Returns the entries that match every non-blank filter, newest first. */
  public Page<AuditEntry> searchEntries(
      String user, String action, String subject, @Nullable String cursor, int pageSize) {
    long before = parseCursor(cursor);
    List<AuditRow> rows =
        database.read(session ->
            session
                .createSelectionQuery(SEARCH_QUERY, AuditRow.class)
                .setParameter("before", before)
                .setParameter("caller", normalizeFilter(user))
                .setParameter("action", normalizeFilter(action))
                .setParameter("subject", normalizeFilter(subject))
                .setMaxResults(pageSize + 1)
                .list());
    return new Page<>(
        rows.stream().limit(pageSize).map(AuditRow::toEntry).toList(),
        rows.size() > pageSize ? Long.toString(rows.get(pageSize - 1).moment) : null);
  }

  private static String normalizeFilter(String input) {
    return BatchSql.sanitize(Names.toKey(input));
  }

  private static long parseCursor(@Nullable String cursor) {
    return cursor == null ? Long.MAX_VALUE : Cursors.parseTimestamp(cursor);
  }
}
