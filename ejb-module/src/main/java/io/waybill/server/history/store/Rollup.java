package io.waybill.server.history.store;

import org.hibernate.StatelessSession;

/**
 * Counts that are maintained incrementally as rows change, so that no page has to count the job
 * table.
 */
public interface Rollup {
  /** Called with {@code sign} -1 before a row changes, and with 1 after. */
  void countRow(JobRow row, int sign);

  void writeCounts(StatelessSession session);
}
