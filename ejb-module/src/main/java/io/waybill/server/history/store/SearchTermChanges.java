package io.waybill.server.history.store;

import io.waybill.server.history.store.SearchTerms.Term;
import io.waybill.server.persistence.BatchSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Accumulates the inserts and deletes that one transaction makes in the term index. */
public final class SearchTermChanges {
  private static final String COLUMNS = "term,moment,job_id";

  private final List<@Nullable Object[]> deletedRows = new ArrayList<>();
  private final List<@Nullable Object[]> insertedRows = new ArrayList<>();

  public void addChange(JobRow job, Set<Term> termsBefore, Set<Term> termsAfter) {
    addDifference(termsBefore, termsAfter, job, deletedRows);
    addDifference(termsAfter, termsBefore, job, insertedRows);
  }

  private static void addDifference(
      Set<Term> terms, Set<Term> excluded, JobRow job, List<@Nullable Object[]> output) {
    for (Term term : terms) {
      if (!excluded.contains(term)) {
        output.add(new @Nullable Object[] {term.term(), term.timestamp(), job.id});
      }
    }
  }

  public void writeChanges(StatelessSession session) {
    BatchSql.delete(session, "job_term", COLUMNS, deletedRows);
    BatchSql.insert(session, "job_term", COLUMNS, insertedRows);
  }
}
