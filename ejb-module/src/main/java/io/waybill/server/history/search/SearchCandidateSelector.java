package io.waybill.server.history.search;

import io.waybill.server.history.store.PartitionCounts.Partition;
import io.waybill.server.history.store.SearchTerms;
import io.waybill.server.persistence.SqlQueries;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.hibernate.StatelessSession;

/**
 * Selects the candidates for a search by value. Every match is in both the term index and the
 * partition index.
 */
final class SearchCandidateSelector {
  private static final String TERM_QUERY =
      "select moment, job_id from job_term where term = ? and moment > ? and moment < ?"
          + " order by term %1$s, moment %1$s fetch first ? rows only";

  private SearchCandidateSelector() {}

  /**
   * Returns the next {@code limit} candidates from the more selective index, so that a common value
   * does not hide the few jobs of a rare queue or state. A shorter list means that there are no
   * more.
   */
  static List<IndexEntry> selectNext(
      StatelessSession session,
      String value,
      Supplier<List<Partition>> partitions,
      TimeRange range,
      int limit) {
    List<IndexEntry> termMatches = findByTerm(session, value, range, limit);
    if (termMatches.size() < limit) {
      return termMatches;
    }
    var scanner = new PartitionScanner(session);
    List<Partition> allowedPartitions = partitions.get();
    boolean partitionsAreSparser =
        scanner.countJobs(
                allowedPartitions,
                range.before(termMatches.get(limit - 1).submittedAt()),
                limit / 2)
            < limit / 2;
    return partitionsAreSparser ? scanner.findFirst(allowedPartitions, range, limit) : termMatches;
  }

  private static List<IndexEntry> findByTerm(
      StatelessSession session, String value, TimeRange range, int limit) {
    return SqlQueries.selectRows(
        session,
        TERM_QUERY.formatted(range.getSqlDirection()),
        row -> new IndexEntry(row.getLong("moment"), row.getObject("job_id", UUID.class)),
        SearchTerms.computeDigest(value),
        range.low(),
        range.high(),
        limit);
  }
}
