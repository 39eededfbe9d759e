package io.waybill.server.history.store;

import io.waybill.Cause;
import io.waybill.Failure;
import io.waybill.JobRecord.AttemptRecord;
import io.waybill.JobState;
import io.waybill.Right;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.server.persistence.SqlQueries;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobIdGenerator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Counts the unhandled failed and interrupted jobs, by exception type and call site. */
@ApplicationScoped
public class FailureCauseRepository {
  /** The failure type of a batch item, which has no attempt of its own. */
  public static final String BATCH_ITEM_FAILURE_TYPE = "Failed in its batch";

  private static final int MAX_LISTED = 1000;
  private static final String CAUSES_QUERY =
      """
      select cause, queue, error_type, site, message, jobs, first_seen, last_seen from cause_count
      order by jobs desc fetch first ? rows only
      """;

  @Inject Database database;

  /** Returns the causes on the queues that the caller may view, most frequent first. */
  public List<Cause> listCauses(Caller caller) {
    int maxRowCount = caller.hasRightOnAll(Right.VIEW) ? MAX_LISTED : Integer.MAX_VALUE;
    return database
        .read(session ->
            SqlQueries.selectRows(session, CAUSES_QUERY, row -> mapCause(row, caller), maxRowCount))
        .stream()
        .filter(cause -> caller.hasRight(Right.VIEW, cause.queue()))
        .limit(MAX_LISTED)
        .toList();
  }

  private static Cause mapCause(ResultSet row, Caller caller) throws SQLException {
    String queue = row.getString("queue");
    String message = row.getString("message");
    return new Cause(
        row.getString("cause"),
        queue,
        message.startsWith(BATCH_ITEM_FAILURE_TYPE)
            ? BATCH_ITEM_FAILURE_TYPE
            : row.getString("error_type"),
        row.getString("site"),
        caller.hasRight(Right.VIEW_BODIES, queue) ? message : "",
        row.getLong("jobs"),
        HybridClock.toInstant(row.getLong("first_seen")),
        HybridClock.toInstant(row.getLong("last_seen")));
  }

  static @Nullable String getCauseId(JobRow row) {
    Failure failure = findUnhandledFailure(row);
    return failure == null ? null : getCauseId(failure);
  }

  private static String getCauseId(Failure failure) {
    return JobIdGenerator.hash(failure.type() + "\n" + failure.site()).toString();
  }

  private static @Nullable Failure findUnhandledFailure(JobRow row) {
    JobState state = row.getJobState();
    if (!row.isUnhandledFailure()) {
      return null;
    }
    AttemptRecord attempt = row.getAttemptLog().findLatestAttempt(row.run);
    if (state == JobState.FAILED && attempt != null && attempt.error() != null) {
      return attempt.error();
    }
    return Failure.of(
        state == JobState.FAILED ? "Not acknowledged" : "Interrupted",
        Objects.requireNonNullElse(row.getAttemptLog().details().reason(), ""));
  }

  public static final class Accumulator implements Rollup {
    private record Delta(
        String queue, Failure failure, long jobCount, long firstSeenAt, long lastSeenAt) {
      Delta plus(Delta other) {
        return new Delta(
            queue,
            other.failure,
            jobCount + other.jobCount,
            Math.min(firstSeenAt, other.firstSeenAt),
            Math.max(lastSeenAt, other.lastSeenAt));
      }
    }

    private final Map<String, Delta> deltas = new HashMap<>();

    @Override
    public void countRow(JobRow row, int sign) {
      Failure failure = findUnhandledFailure(row);
      if (failure != null) {
        deltas.merge(
            getCauseId(failure) + row.queue,
            new Delta(row.queue, failure, sign, row.changedAt, row.changedAt),
            Delta::plus);
      }
    }

    @Override
    public void writeCounts(StatelessSession session) {
      if (deltas.isEmpty()) {
        return;
      }
      BatchSql.updateOrInsert(
          session,
          "update cause_count set jobs = jobs + ?, first_seen = least(first_seen, ?), last_seen = greatest(last_seen, ?), error_type = ?, site = ?, message = ? where cause = ? and queue = ?",
          "insert into cause_count (jobs, first_seen, last_seen, error_type, site, message, cause, queue) values (?,?,?,?,?,?,?,?)",
          deltas.values().stream()
              .map(delta ->
                  new @Nullable Object[] {
                    delta.jobCount,
                    delta.firstSeenAt,
                    delta.lastSeenAt,
                    delta.failure.type(),
                    delta.failure.site(),
                    delta.failure.message(),
                    getCauseId(delta.failure),
                    delta.queue
                  })
              .toList());
      session.createNativeMutationQuery("delete from cause_count where jobs = 0").executeUpdate();
    }
  }
}
